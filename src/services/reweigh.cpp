#include "services/reweigh.hpp"

#include <algorithm>

#include "graph/closures.hpp"

namespace osmroute {
namespace {

/// Calls `visit(tail, weight)` with what the rules add to each arc.
void for_each_addition(const TurnGraph& graph, Metric metric, std::span<const VertexId> path, std::int64_t time,
                       const auto& visit) {
    if (graph.closures->only_closes_roads()) return;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const VertexId tail = path[i - 1];
        const Totals stored = graph.totals_between(tail, path[i], metric);
        graph.closures->for_each_turn(
            tail, time + graph.traverses[tail].duration.count, [&](const Arc& arc, Weight weight) {
                if (arc.other_end == path[i] && weight != arc.weight)
                    visit(tail, graph.totals_of(tail, {arc.other_end, weight}, metric).weight - stored.weight);
            });
        time += stored.duration.count;
    }
}

}  // namespace

std::int64_t weight_added_by_rules(const TurnGraph& graph, Metric metric, std::span<const VertexId> path,
                                   std::int64_t time) {
    std::int64_t added = 0;
    if (graph.closures != nullptr)
        for_each_addition(graph, metric, path, time, [&](VertexId /*tail*/, std::int64_t weight) { added += weight; });
    return added;
}

Walk lay_out_under_rules(const TurnGraph& graph, Metric metric, const RoadPath& path, const Snap& from, const Snap& to,
                         std::int64_t time) {
    Walk walk = lay_out(graph, metric, path, from, to);
    if (graph.closures == nullptr || walk.pieces.empty()) return walk;
    time -= graph.totals_along(path.vertices.front(), path.start.along, metric).duration.count;
    for_each_addition(graph, metric, path.vertices, time, [&](VertexId tail, std::int64_t weight) {
        // A first edge that is not travelled has no piece, and its turn counts with the next.
        const auto piece = std::ranges::find(walk.pieces, tail, &Piece::vertex);
        (piece != walk.pieces.end() ? *piece : walk.pieces.front()).totals.weight += weight;
        walk.totals.weight += weight;
    });
    return walk;
}

}  // namespace osmroute
