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

/// For messages: "point 2 (48.1,11.5)", for the one of that index.
inline std::string point_label(std::size_t index, Coordinate at) {
    return "point " + std::to_string(index + 1) + " (" + to_string(at) + ")";
}

/// Farther than any two places on the Earth are apart.
inline constexpr double kAnyMetres = 2.1e7;

}  // namespace osmroute
