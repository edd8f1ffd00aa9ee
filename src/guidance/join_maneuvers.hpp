#pragma once

#include <vector>

#include "guidance/maneuver.hpp"
#include "guidance/walk.hpp"

namespace osmroute {

/// Makes one manoeuvre of those that a traveller takes as one, and drops those that are then not worth saying.
void join_maneuvers(const TurnGraph& graph, const Walk& walk, std::vector<Maneuver>& maneuvers);

}  // namespace osmroute
