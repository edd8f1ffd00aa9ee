#pragma once

#include <optional>

#include "guidance/crossing.hpp"
#include "guidance/maneuver.hpp"

namespace osmroute {

/// What to say at a junction that is no part of a roundabout. Nothing where one would just follow the road.
std::optional<Turn> turn_at(const TurnGraph& graph, const Crossing& crossing);

}  // namespace osmroute
