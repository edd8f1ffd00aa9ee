#pragma once

#include <vector>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// The open edges in the order in which to contract them: dead ends and chains first, then the rest by nested
/// dissection, with the edges of each cut after all that it parts.
std::vector<EdgeId> order_edges(const TurnGraph& graph);

}  // namespace osmroute
