#pragma once

#include <osmroute/route.hpp>

#include <vector>

#include "guidance/walk.hpp"

namespace osmroute {

/// The directions for a walk, from a `depart` step to an `arrive` step. They follow from the graph and the walk alone,
/// so walks that are put end to end at a silent via point give the steps of one leg.
std::vector<Step> make_steps(const TurnGraph& graph, const Walk& walk);

/// Gives a leg's first and last step the side of the road that its given points are on, where that is plain.
void add_sides(Coordinate from, Coordinate to, std::vector<Step>& steps);

}  // namespace osmroute
