#pragma once

#include <osmroute/route.hpp>

#include "services/road_map.hpp"

namespace osmroute {

RouteResult find_route(const RoadMap& map, const RouteRequest& request);

}  // namespace osmroute
