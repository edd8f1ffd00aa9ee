#include "services/segments.hpp"

namespace osmroute {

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
