#pragma once

#include <osmroute/isochrone.hpp>

#include "services/road_map.hpp"

namespace osmroute {

Isochrone find_isochrone(const RoadMap& map, const IsochroneRequest& request);

}  // namespace osmroute
