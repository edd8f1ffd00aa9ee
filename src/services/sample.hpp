#pragma once

#include <osmroute/coordinate.hpp>

#include <cstdint>
#include <vector>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// A vertex, and a point on its edge.
struct Sample {
    VertexId vertex;
    Coordinate point;
};

/// Random places for benchmarks, between which there are routes: on the open residential streets of the largest
/// network, or anywhere in it if it has few of those. The same seed gives the same places on any machine.
std::vector<Sample> sample_streets(const TurnGraph& graph, std::size_t count, std::uint64_t seed);

}  // namespace osmroute
