#include "graph/network.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/grouped.hpp"
#include "base/parallel.hpp"
#include "graph/driving_side.hpp"

namespace osmroute {
namespace {

constexpr Section<std::uint32_t> kFirstLeaving{"first_leaving"};
constexpr Section<DirectedEdge> kLeaving{"leaving"};
constexpr Section<std::uint16_t> kBearings{"bearings"};
constexpr Section<DrivingSide> kDrivingSides{"driving_sides"};
constexpr Section<RoadTraits> kRoadTraits{"road_traits"};
constexpr Section<BoxTree::Leaf> kTreeLeaves{"tree_boxes"};
constexpr Section<BoxTree::Node> kTreeNodes{"tree_nodes"};

}  // namespace

std::uint16_t Network::find_bearing(std::span<const Point> line) {
    // Mappers bend the last few metres of a road to meet another, which a driver does not feel as the turn.
    constexpr double kLookAheadMetres = 8;
    std::size_t far = 1;
    while (far + 1 < line.size() && metres_between(line.front(), line[far]) < kLookAheadMetres) ++far;
    while (far > 0 && line[far] == line.front()) --far;
    if (far == 0) return kNoBearing;
    return static_cast<std::uint16_t>(std::lrint(bearing_degrees(line.front(), line[far]) * 100) % 36'000);
}

void Network::build(MapWriter& writer) {
    const MapFile file = writer.written();
    const Roads roads(file);
    const auto leaving = group<DirectedEdge>(roads.junctions.size(), [&](const auto& add) {
        for (const DirectedEdge edge : IdRange<DirectedEdge>(2 * roads.edges.size())) add(roads.tail(edge), edge);
    });
    writer.add(kFirstLeaving, leaving.first);
    writer.add(kLeaving, leaving.items);

    IdVector<DirectedEdge, std::uint16_t> bearings(2 * roads.edges.size());
    IdVector<EdgeId, Box> boxes(roads.edges.size());
    for_each_in_parallel<EdgeId>(roads.edges.size(), [&](EdgeId edge) {
        ShapeBuffer<Point> buffer;
        const std::span<Point> line = roads.points(edge, buffer);
        boxes[edge] = box_around(line);
        bearings[directed(edge, Direction::forward)] = find_bearing(line);
        std::ranges::reverse(line);
        bearings[directed(edge, Direction::backward)] = find_bearing(line);
    });
    writer.add(kBearings, bearings);
    const BoxTree::Arrays tree = BoxTree::build(boxes);
    writer.add(kTreeLeaves, tree.leaves);
    writer.add(kTreeNodes, tree.nodes);
    writer.add(kDrivingSides, find_driving_sides(roads));

    IdVector<TagSetId, RoadTraits> traits(roads.tag_sets.size());
    for (const TagSetId id : traits.ids()) traits[id] = traits_of(roads.tag_sets[id]);
    writer.add(kRoadTraits, traits);
}

Network::Network(const MapFile& file)
    : Roads(file),
      first_leaving_(file.array(kFirstLeaving)),
      leaving_(file.array(kLeaving)),
      bearings_(file.array(kBearings)),
      driving_sides_(file.array(kDrivingSides)),
      traits_(file.array(kRoadTraits)),
      tree_(file.array(kTreeLeaves), file.array(kTreeNodes), edges.size()) {}

std::string way_label(const Network& network, EdgeId edge) {
    const std::string_view name = network.names(edge)["name"];
    const std::int64_t id = raw(network.way(edge).osm_id);
    return name.empty() ? fmt::format("way {}", id) : fmt::format("{} (way {})", name, id);
}

}  // namespace osmroute
