#pragma once

#include <vector>

#include "guidance/walk.hpp"

namespace osmroute {

/// The cost from each point of a walk to the next, without the turns.
std::vector<Cost> segment_costs(const TurnGraph& graph, Metric metric, const Walk& walk);

/// Makes one walk of two that meet at `via`, as if the traveller had not stopped there.
void extend(Walk& walk, const Snap& via, Walk next);

}  // namespace osmroute
