#pragma once

#include <osmroute/coordinate.hpp>

#include <cmath>
#include <string>

namespace osmroute {

inline bool is_on_earth(Coordinate at) { return std::abs(at.lat) <= 90 && std::abs(at.lon) <= 180; }

/// Throws unless the coordinate is on the Earth.
void check_range(Coordinate at);

/// `LAT,LON`, as the programs read it.
std::string to_string(Coordinate at);

std::string to_string(const Extent& extent);

}  // namespace osmroute
