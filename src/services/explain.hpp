#pragma once

#include <osmroute/explain.hpp>

#include "services/road_map.hpp"

namespace osmroute {

Explanation explain_route(const RoadMap& map, const ExplainRequest& request);

}  // namespace osmroute
