#pragma once

#include <osmroute/route.hpp>

#include <vector>

#include "guidance/walk.hpp"
#include "services/road_map.hpp"

namespace osmroute {

/// Adds what a traveller should know about one leg, unless it is in `notices` already.
void add_notices(const ProfileMap& map, const Walk& walk, std::vector<Notice>& notices);

}  // namespace osmroute
