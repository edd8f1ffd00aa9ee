#include "import/write_edges.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "store/roads.hpp"

namespace osmroute {
namespace {

std::span<const NodeRank> nodes_of(const RawRoads& roads, const Stretch& stretch) {
    return std::span(roads.way_nodes).subspan(stretch.first_node, stretch.node_count);
}

template <class T>
std::span<const T> gather(const IdVector<NodeRank, T>& values, std::span<const NodeRank> nodes,
                          ShapeBuffer<T>& buffer) {
    std::ranges::transform(nodes, buffer.begin(), [&](NodeRank node) { return values[node]; });
    return {buffer.data(), nodes.size()};
}

Length length_of(std::span<const Point> line) {
    const double chord = chord_centimetres(in_space(line.front()), in_space(line.back()));
    const double centimetres =
        std::max({std::round(metres_along(line) * 100), 1.0, std::ceil(chord * Edge::kLeastShareOfChord)});
    return {static_cast<std::uint32_t>(std::min(centimetres, 4e9))};
}

struct Placed {
    std::uint64_t place;
    std::uint32_t stretch;
    Length length;

    auto operator<=>(const Placed&) const = default;
};

/// Along the Hilbert curve. Long edges go together at the end, where their boxes do not blur those of their short
/// neighbours in the spatial tree.
std::vector<Placed> in_spatial_order(const RawRoads& roads, std::span<const Stretch> stretches) {
    std::vector<Placed> order(stretches.size());
    for_each_in_parallel<std::uint32_t>(stretches.size(), [&](std::uint32_t i) {
        ShapeBuffer<Point> buffer;
        const std::span<const Point> line = gather(roads.points, nodes_of(roads, stretches[i]), buffer);
        const Length length = length_of(line);
        const std::uint64_t size_class = length.value() > 8000 ? 2 : (length.value() > 1000 ? 1 : 0);
        order[i] = {size_class << 62 | hilbert_position(interpolated(line.front(), line.back(), 0.5)) >> 2, i, length};
    });
    tbb::parallel_sort(order.begin(), order.end());
    return order;
}

/// Encodes runs of edges in parallel, then joins them.
std::string encode_shapes(const RawRoads& roads, std::span<const Stretch> stretches, std::span<const Placed> order,
                          std::span<Edge> edges) {
    constexpr std::size_t kRun = 1 << 12;
    std::vector<std::string> runs(edges.size() / kRun + 1);
    const auto encode_run = [&](std::size_t run) {
        ShapeBuffer<Point> points;
        ShapeBuffer<OsmNodeId> ids;
        for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, edges.size()); ++i) {
            const std::span<const NodeRank> nodes = nodes_of(roads, stretches[order[i].stretch]);
            edges[i].shape_offset = runs[run].size();
            edges[i].shape_size = nodes.size() - 2;
            encode_shape(gather(roads.points, nodes, points), gather(roads.node_ids, nodes, ids), runs[run]);
        }
    };
    for_each_in_parallel(runs.size(), encode_run, 1);

    std::string shapes;
    shapes.reserve(std::accumulate(runs.begin(), runs.end(), std::size_t{0},
                                   [](std::size_t sum, const std::string& run) { return sum + run.size(); }));
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (Edge& edge : edges.subspan(run * kRun).first(std::min(kRun, edges.size() - run * kRun))) {
            edge.shape_offset += shapes.size();
        }
        shapes += runs[run];
        release(runs[run]);
    }
    return shapes;
}

/// The turns at a junction grow with the square of its edges, and the work for the index with the cube.
void check_degrees(std::span<const Edge> edges, std::span<const Junction> junctions) {
    constexpr std::uint8_t kMostEdges = 250;
    IdVector<JunctionId, std::uint8_t> degrees(junctions.size());
    for (const Edge& edge : edges) {
        for (const JunctionId end : {edge.from, edge.to}) {
            if (++degrees[end] <= kMostEdges) continue;
            throw Error(ErrorCode::bad_input, fmt::format("more than {} roads meet at node {}; correct the ways that "
                                                          "use it, or take it out with `osmium removeid`",
                                                          kMostEdges, raw(junctions[raw(end)].osm_id)));
        }
    }
}

/// Numbers junctions and ways as the edges first mention them, and writes them.
void write_junctions_and_ways(const RawRoads& roads, std::span<const Stretch> stretches, std::span<const Placed> order,
                              std::span<Edge> edges, MapWriter& writer) {
    IdVector<NodeRank, JunctionId> junction_ids(roads.points.size(), kNo<JunctionId>);
    IdVector<WayId, WayId> way_ids(roads.ways.size(), kNo<WayId>);
    std::vector<Junction> junctions;
    std::vector<Way> ways;
    junctions.reserve(std::min(2 * edges.size(), roads.points.size()));
    ways.reserve(roads.ways.size());
    const auto junction_at = [&](NodeRank node) {
        if (junction_ids[node] == kNo<JunctionId>) {
            junction_ids[node] = static_cast<JunctionId>(junctions.size());
            junctions.push_back({roads.points[node], roads.node_ids[node]});
        }
        return junction_ids[node];
    };
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Stretch& stretch = stretches[order[i].stretch];
        if (way_ids[stretch.way] == kNo<WayId>) {
            way_ids[stretch.way] = static_cast<WayId>(ways.size());
            ways.push_back(roads.ways[stretch.way].way);
        }
        edges[i].from = junction_at(nodes_of(roads, stretch).front());
        edges[i].to = junction_at(nodes_of(roads, stretch).back());
        edges[i].way = way_ids[stretch.way];
        edges[i].length = order[i].length;
    }
    check_degrees(edges, junctions);
    IdVector<JunctionId, TagSetId> junction_tags(junctions.size());
    for (const NodeTags& tagged : roads.node_tags) {
        if (junction_ids[tagged.node] != kNo<JunctionId>) junction_tags[junction_ids[tagged.node]] = tagged.tags;
    }
    writer.add(section::kJunctions, junctions);
    writer.add(section::kJunctionTags, junction_tags);
    writer.add(section::kWays, ways);
}

}  // namespace

std::vector<EdgeId> write_edges(const RawRoads& roads, std::span<const Stretch> stretches, MapWriter& writer) {
    ExtentFinder extent;
    for (const Point point : roads.points) {
        if (point != RawRoads::kMissing) extent.add(point);
    }
    writer.add_value(section::kExtent, extent.extent());

    const std::vector<Placed> order = in_spatial_order(roads, stretches);
    std::vector<Edge> edges(stretches.size());
    write_junctions_and_ways(roads, stretches, order, edges, writer);
    writer.add(section::kShapes, encode_shapes(roads, stretches, order, edges));
    writer.add(section::kEdges, edges);

    std::vector<EdgeId> edge_ids(stretches.size());
    for (std::size_t i = 0; i < order.size(); ++i) edge_ids[order[i].stretch] = static_cast<EdgeId>(i);
    return edge_ids;
}

}  // namespace osmroute
