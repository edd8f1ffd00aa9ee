#pragma once

#include <filesystem>

#include "graph/turn_graph.hpp"

namespace osmroute {

void write_dimacs(const TurnGraph& graph, const std::filesystem::path& prefix);

}  // namespace osmroute
