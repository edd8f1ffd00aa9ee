#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

/// Distances that bound the cost of a path from below. Each is consistent when no arc costs less than the same
/// distance between its two ends.
namespace osmroute::bounds {

/// The straight line through the Earth between two points in space. It is never longer than the great circle, and
/// within 0.1% of it up to 1,000 km, yet needs no trigonometry.
inline double great_circle(double dx, double dy, double dz) { return std::sqrt(dx * dx + dy * dy + dz * dz); }

inline double euclidean(double dx, double dy) { return std::sqrt(dx * dx + dy * dy); }

/// For moves along the two axes only.
template <class Number>
Number manhattan(Number dx, Number dy) {
    return std::abs(dx) + std::abs(dy);
}

/// Manhattan distance divided by the square root of 2, for moves in any direction that cost their length.
inline double scaled_manhattan(double dx, double dy) { return manhattan(dx, dy) / std::numbers::sqrt2; }

/// The largest coordinate difference.
template <class Number>
Number diagonal(Number dx, Number dy) {
    return std::max(std::abs(dx), std::abs(dy));
}

}  // namespace osmroute::bounds
