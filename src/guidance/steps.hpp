#pragma once

#include <osmroute/route.hpp>

#include <vector>

#include "guidance/walk.hpp"

namespace osmroute {

/// The roads of a walk in order, from a `depart` step to an `arrive` step.
std::vector<Step> make_steps(const TurnGraph& graph, const Walk& walk);

}  // namespace osmroute
