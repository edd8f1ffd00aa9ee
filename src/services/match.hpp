#pragma once

#include <osmroute/match.hpp>

#include "services/road_map.hpp"

namespace osmroute {

MatchResult match_trace(const RoadMap& map, const MatchRequest& request);

}  // namespace osmroute
