#pragma once

#include "graph/invariants.hpp"
#include "index/index.hpp"

namespace osmroute {

/// Checks the structure, that each shortcut is a path of the graph with its weight, and that each label is the best
/// that its hub's arcs give.
void check_index(const Index& index, const Require& require);

}  // namespace osmroute
