#pragma once

#include <osmroute/explain.hpp>

#include <vector>

#include "services/obstacles.hpp"

namespace osmroute {

/// Finds the way between two places that breaks the fewest rules, over closed roads and small gaps too, and returns
/// what it broke. If even that fails, it returns the narrowest gap that it can find between the two networks.
std::vector<Obstacle> find_obstacles(const Blame& blame, const Snap& from, const Snap& to);

}  // namespace osmroute
