#pragma once

#include <vector>

#include "guidance/maneuver.hpp"
#include "guidance/walk.hpp"

namespace osmroute {

/// An intersection at the start of one of a walk's pieces.
struct Passing {
    std::size_t piece;
    Intersection intersection;
};

struct Itinerary {
    /// From `depart` to `arrive`.
    std::vector<Maneuver> maneuvers;
    /// Wherever there is a side road, a manoeuvre or a change of classes.
    std::vector<Passing> passings;
};

/// Judges each junction of a walk by itself. The walk must have a piece.
Itinerary find_maneuvers(const TurnGraph& graph, const Walk& walk);

/// Whether there is a new name or a new kind of way to tell of, for one who was last told of `told`.
bool is_new_road(const TurnGraph& graph, DirectedEdge told, DirectedEdge edge);

}  // namespace osmroute
