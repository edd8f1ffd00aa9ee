#pragma once

#include <osmroute/route.hpp>

#include <span>
#include <string>

namespace osmroute {

/// GPX 1.1, with a waypoint for each stop and a track for each route.
std::string gpx(std::span<const Waypoint> waypoints, std::span<const Route> routes);

}  // namespace osmroute
