#pragma once

#include <span>

#include "graph/turn_model.hpp"

namespace osmroute {

/// A network is large if it has this many junctions that can all reach each other.
inline constexpr std::size_t kLargeNetworkJunctions = 200;

struct Islands {
    IdVector<EdgeId, EdgeFlags> edge_flags;
    /// Two places with a route between them, in the largest network.
    std::array<Point, 2> example{};
};

/// Finds how each edge is connected to the large networks.
Islands find_islands(const Network& network, const TurnModel& model, IdSpan<VertexId, SearchVertex> vertices,
                     std::span<const Arc> arcs_out);

}  // namespace osmroute
