#pragma once

#include <osmroute/route.hpp>

#include <cstddef>
#include <vector>

#include "graph/places.hpp"

namespace osmroute {

/// The travelled part of one edge.
struct Piece {
    VertexId vertex{};
    DirectedEdge edge{};
    Totals totals{};  // With the turn at its end.
    std::size_t first_point = 0;
    std::size_t last_point = 0;
};

/// A path laid out on the ground.
struct Walk {
    /// None for a path that goes nowhere.
    std::vector<Piece> pieces;
    std::vector<Point> points;
    std::vector<std::int64_t> nodes;
    std::vector<std::int64_t> ways;
    Totals totals;
    EdgeId first_edge{};
};

Walk lay_out(const TurnGraph& graph, Metric metric, const RoadPath& path, const Snap& from, const Snap& to);

/// The cost from each point of a walk to the next, without the turns.
std::vector<Cost> segment_costs(const TurnGraph& graph, Metric metric, const Walk& walk);

/// Makes one walk of two that meet at `via`, as if the traveller had not stopped there.
void extend(Walk& walk, const Snap& via, Walk next);

inline Cost cost_of(const Totals& totals) {
    return {totals.length.value(), totals.duration.value(), static_cast<double>(totals.weight) / 100};
}

}  // namespace osmroute
