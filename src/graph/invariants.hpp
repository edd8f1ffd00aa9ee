#pragma once

#include <functional>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// Is given each invariant and whether it holds. It must not return if one is broken.
using Require = std::function<void(bool holds, const char* invariant)>;

void check_network(const Network& network, const Require& require);

void check_turn_graph(const TurnGraph& graph, const Require& require);

}  // namespace osmroute
