#include "import/cut_ways.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

namespace osmroute {
namespace {

// OSM ends a way at the antimeridian and starts another on the far side.
void join_at_antimeridian(RawRoads& roads) {
    std::unordered_map<std::int32_t, NodeRank> eastern;
    std::vector<NodeRank> western;
    for (const NodeRank node : roads.points.ids()) {
        if (roads.points[node].lon == Point::kHalfCircle) eastern.emplace(roads.points[node].lat, node);
        if (roads.points[node].lon == -Point::kHalfCircle) western.push_back(node);
    }
    if (eastern.empty() || western.empty()) return;
    for (NodeRank& node : roads.way_nodes) {
        if (roads.points[node].lon != -Point::kHalfCircle) continue;
        if (const auto twin = eastern.find(roads.points[node].lat); twin != eastern.end()) node = twin->second;
    }
}

void drop_repeats(RawRoads& roads) {
    for (RawWay& way : roads.ways) {
        NodeRank* const first = roads.way_nodes.data() + way.first_node;
        way.node_count = static_cast<std::uint32_t>(std::unique(first, first + way.node_count) - first);
    }
}

}  // namespace

std::vector<Stretch> cut_ways(RawRoads& roads, const TagStore& tags, ImportCounts& counts) {
    join_at_antimeridian(roads);
    drop_repeats(roads);

    constexpr std::uint8_t kCut = 2;
    IdVector<NodeRank, std::uint8_t> uses(roads.points.size());
    for (const WayId way : roads.ways.ids()) {
        for (const NodeRank node : roads.nodes_of(way)) uses[node] = uses[node] == 0 ? 1 : kCut;
    }
    for (const NodeTags& tagged : roads.node_tags) {
        if (uses[tagged.node] != kCut && tags.interrupts_way(tagged.tags)) uses[tagged.node] = kCut;
    }
    const bool any_missing = counts.missing_nodes > 0;

    std::vector<Stretch> stretches;
    for (const WayId way : roads.ways.ids()) {
        const std::span<const NodeRank> nodes = roads.nodes_of(way);
        const auto is_missing = [&](std::size_t i) {
            return any_missing && roads.points[nodes[i]] == RawRoads::kMissing;
        };
        const std::size_t before = stretches.size();
        bool has_gap = false;
        for (std::size_t start = 0, i = 0; i < nodes.size(); ++i) {
            if (is_missing(i)) {
                has_gap = true;
                start = i + 1;
            } else if (i > start && (i + 1 == nodes.size() || uses[nodes[i]] == kCut || is_missing(i + 1) ||
                                     i + 1 - start == Edge::kMostPoints)) {
                stretches.push_back(
                    {roads.ways[way].first_node + start, way, static_cast<std::uint32_t>(i + 1 - start)});
                start = i;
            }
        }
        ++(stretches.size() > before ? counts.ways : counts.empty_ways);
        if (has_gap && stretches.size() > before) ++counts.clipped_ways;
    }
    // Each edge has two directions, which need ids too.
    checked_id<DirectedEdge>(2 * stretches.size(), "directions of edges");
    return stretches;
}

}  // namespace osmroute
