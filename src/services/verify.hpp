#pragma once

#include "services/road_map.hpp"

namespace osmroute {

/// Throws unless every checksum holds and every section keeps what the code relies on.
void verify_map(const RoadMap& map);

}  // namespace osmroute
