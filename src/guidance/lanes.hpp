#pragma once

#include <osmroute/route.hpp>

#include <string_view>

#include "graph/network.hpp"

namespace osmroute {

/// The value of `turn:lanes` for an edge's direction.
std::string_view lane_arrows(const Network& network, DirectedEdge edge);

/// The lanes that `arrows` describe, with those marked that serve `turn`. None if no lane does.
Lanes lanes_for(std::string_view arrows, Modifier turn, DrivingSide side);

}  // namespace osmroute
