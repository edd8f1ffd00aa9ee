#pragma once

#include <osmroute/street.hpp>

#include <span>
#include <vector>

#include "graph/network.hpp"
#include "services/street_finder.hpp"

namespace osmroute {

std::vector<Coordinate> coordinates_of(std::span<const Point> points);

std::vector<Coordinate> line_of(const Network& network, DirectedEdge edge);

std::vector<Street> streets_within(const Network& network, const StreetFinder& finder, const Extent& box,
                                   const StreetFilter& filter);

}  // namespace osmroute
