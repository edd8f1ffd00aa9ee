#pragma once

#include <cstddef>
#include <vector>

#include "graph/path_finder.hpp"
#include "services/road_map.hpp"

namespace osmroute {

/// Up to `count` other paths between the seeds of the best one, lightest first. Each is the best path through some
/// via vertex, and is clearly different from those before it, not much heavier than the best, and free of pointless
/// detours: the stretch around its via vertex is itself a best path.
std::vector<std::vector<VertexId>> find_alternatives(const ProfileMap& map, Metric metric, PathFinder& finder,
                                                     const Seeds& sources, const Seeds& targets,
                                                     const std::vector<VertexId>& best, std::size_t count);

}  // namespace osmroute
