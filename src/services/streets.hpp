#pragma once

#include <osmroute/route.hpp>

#include <span>
#include <vector>

#include "graph/network.hpp"

namespace osmroute {

std::vector<Coordinate> coordinates_of(std::span<const Point> points);

std::vector<Coordinate> line_of(const Network& network, DirectedEdge edge);

std::vector<Street> streets_within(const Network& network, const Extent& box);

}  // namespace osmroute
