#pragma once

#include <optional>
#include <span>
#include <vector>

#include "services/stops.hpp"

namespace osmroute {

/// The stops that must come first and last, where there are such.
struct FixedEnds {
    std::optional<std::size_t> first;
    std::optional<std::size_t> last;
};

/// Moves each stop that is on a small island to the main network, and returns a notice for each that moved. The first
/// need only be left and the last only be reached. `points` and `rules` are the request's.
std::vector<Notice> leave_islands(const Snapper& snapper, std::span<const Coordinate> points,
                                  std::span<const PointRule> rules, FixedEnds ends, std::span<Snap> stops);

}  // namespace osmroute
