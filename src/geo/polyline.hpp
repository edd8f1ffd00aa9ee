#pragma once

#include <osmroute/coordinate.hpp>

#include <span>
#include <string>

namespace osmroute {

/// Google's encoded polyline, with 5 or 6 decimals.
std::string encode_polyline(std::span<const Coordinate> line, int decimals);

}  // namespace osmroute
