#pragma once

#include <osmroute/coordinate.hpp>

#include <span>
#include <vector>

namespace osmroute {

/// The points of a line that matter when all of it is shown on a screen. Both ends are among them.
std::vector<Coordinate> overview_of(std::span<const Coordinate> line);

}  // namespace osmroute
