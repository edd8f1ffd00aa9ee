#pragma once

#include <osmroute/trip.hpp>

#include <memory>

#include "services/road_map.hpp"

namespace osmroute {

Trip find_trip(const std::shared_ptr<const RoadMap>& map, const TripRequest& request);

}  // namespace osmroute
