#include "guidance/walk.hpp"

namespace osmroute {
namespace {

/// Appends a piece's points and nodes. `from` and `to` are null where the piece reaches that end of its edge.
bool append_shape(const Network& network, DirectedEdge edge, const Snap* from, const Snap* to, Walk& walk) {
    ShapeBuffer<Point> point_buffer;
    ShapeBuffer<OsmNodeId> id_buffer;
    const std::span<const Point> points = network.points(edge_of(edge), point_buffer);
    const std::span<const OsmNodeId> ids = network.node_ids(edge_of(edge), id_buffer);
    const std::size_t last = points.size() - 1;
    const bool is_forward = direction_of(edge) == Direction::forward;
    const auto half_step = [&](const Snap& snap) { return is_forward ? snap.half_step : 2 * last - snap.half_step; };
    const auto drawn = [&](std::size_t i) { return is_forward ? i : last - i; };

    const std::size_t start = from != nullptr ? half_step(*from) : 0;
    const std::size_t end = to != nullptr ? half_step(*to) : 2 * last;
    const std::size_t first_node = start / 2;
    const std::size_t last_node = (end + 1) / 2;
    if (first_node >= last_node || (from != nullptr && to != nullptr && from->at == to->at)) return false;
    if (walk.nodes.empty()) walk.nodes.push_back(raw(ids[drawn(first_node)]));
    const std::int64_t way = raw(network.way(edge_of(edge)).osm_id);
    for (std::size_t i = first_node + 1; i <= last_node; ++i) {
        walk.points.push_back(points[drawn(i)]);
        walk.nodes.push_back(raw(ids[drawn(i)]));
        walk.ways.push_back(way);
    }
    if (to != nullptr) walk.points.back() = to->at;
    return true;
}

/// Each edge of a path is a chain of cache misses. Following all the chains a link at a time lets them overlap.
void prefetch_path(const TurnGraph& graph, std::span<const VertexId> path) {
    const Network& network = graph.network;
    for (const VertexId vertex : path) {
        prefetch(&graph.traverses[vertex]);
        prefetch(graph.out(vertex).data());
        prefetch(&network.edges[edge_of(graph.edges[vertex])]);
    }
    for (const VertexId vertex : path) {
        const Edge& edge = network.edges[edge_of(graph.edges[vertex])];
        prefetch(network.shapes.data() + edge.shape_offset);
        prefetch(&network.junctions[edge.from]);
        prefetch(&network.junctions[edge.to]);
        prefetch(&network.junction_tags[edge.to]);
        prefetch(&network.ways[edge.way]);
    }
}

}  // namespace

Walk lay_out(const TurnGraph& graph, Metric metric, const RoadPath& path, const Snap& from, const Snap& to) {
    prefetch_path(graph, path.vertices);
    Walk walk;
    walk.first_edge = from.edge;
    const std::size_t count = path.vertices.size();
    walk.pieces.reserve(count);
    walk.points.reserve(4 * count + 2);
    walk.nodes.reserve(4 * count + 2);
    walk.ways.reserve(4 * count + 2);
    walk.points.push_back(from.at);
    Totals unspent;  // Of a first edge that is not travelled, such as the turn at a via point.
    for (std::size_t i = 0; i < count; ++i) {
        const VertexId vertex = path.vertices[i];
        const bool is_first = i == 0;
        const bool is_last = i + 1 == count;
        Totals totals = is_last ? graph.totals_along(vertex, path.end.along, metric)
                                : graph.totals_between(vertex, path.vertices[i + 1], metric);
        if (is_first) totals = totals - graph.totals_along(vertex, path.start.along, metric);
        walk.totals += totals;
        unspent += totals;

        const std::size_t first_point = walk.points.size() - 1;
        const bool starts_at_end = is_first && from.is_at_junction() && path.start.along.count > 0;
        if (starts_at_end ||
            !append_shape(graph.network, graph.edges[vertex], is_first && !from.is_at_junction() ? &from : nullptr,
                          is_last && !to.is_at_junction() ? &to : nullptr, walk)) {
            continue;
        }
        walk.pieces.push_back(
            {vertex, graph.edges[vertex], std::exchange(unspent, {}), first_point, walk.points.size() - 1});
    }
    if (walk.points.size() == 1) walk.points.push_back(to.at);
    return walk;
}

std::vector<Cost> segment_costs(const TurnGraph& graph, Metric metric, const Walk& walk) {
    std::vector<Cost> costs(walk.points.size() - 1);
    for (const Piece& piece : walk.pieces) {
        const Cost edge = cost_of(graph.totals_along(piece.vertex, graph.length(piece.vertex), metric));
        for (std::size_t i = piece.first_point; i < piece.last_point; ++i) {
            const double metres = metres_between(walk.points[i], walk.points[i + 1]);
            costs[i] = {metres, edge.seconds * metres / edge.metres, edge.weight * metres / edge.metres};
        }
    }
    return costs;
}

void extend(Walk& walk, const Snap& via, Walk next) {
    walk.totals += next.totals;
    if (next.pieces.empty()) return;
    if (walk.pieces.empty()) {
        next.totals = walk.totals;
        walk = std::move(next);
        return;
    }
    const bool stays_on_edge = !via.is_at_junction() && walk.pieces.back().edge == next.pieces.front().edge;
    if (stays_on_edge && via.half_step % 2 == 1) {
        // Both walks have the segment that the via point cuts in two.
        walk.points.pop_back();
        walk.nodes.pop_back();
        walk.ways.pop_back();
    }
    const std::size_t offset = walk.points.size() - 1;
    for (Piece& piece : next.pieces) {
        piece.first_point += offset;
        piece.last_point += offset;
    }
    if (stays_on_edge) {
        walk.pieces.back().totals += next.pieces.front().totals;
        walk.pieces.back().last_point = next.pieces.front().last_point;
    }
    walk.pieces.insert(walk.pieces.end(), next.pieces.begin() + (stays_on_edge ? 1 : 0), next.pieces.end());
    walk.points.insert(walk.points.end(), next.points.begin() + 1, next.points.end());
    walk.nodes.insert(walk.nodes.end(), next.nodes.begin() + 1, next.nodes.end());
    walk.ways.insert(walk.ways.end(), next.ways.begin(), next.ways.end());
}

}  // namespace osmroute
