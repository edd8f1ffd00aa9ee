#pragma once

#include "guidance/crossing.hpp"

namespace osmroute {

/// Whether travelling the edge is going round a roundabout. People on foot take one as any other street.
bool goes_round(const TurnGraph& graph, DirectedEdge edge);

/// Whether one who stays on a roundabout passes an exit here.
bool passes_exit(const TurnGraph& graph, const Crossing& crossing);

/// `rotary`, `roundabout_turn` or `roundabout`, for the ring that the edge is part of.
ManeuverType kind_of_ring(const TurnGraph& graph, DirectedEdge first);

}  // namespace osmroute
