#pragma once

#include <osmroute/route.hpp>

#include <vector>

#include "graph/snap.hpp"
#include "services/road_map.hpp"

namespace osmroute {

/// `stops` is empty, or has the points on their roads already.
RouteResult find_route(const RoadMap& map, const RouteRequest& request, std::vector<Snap> stops = {});

}  // namespace osmroute
