#pragma once

#include <osmroute/route.hpp>

#include <span>
#include <string>

/// Responses in the form of OSRM's HTTP API.
namespace osmroute {

std::string route_json(const RouteResult& result);

std::string nearest_json(std::span<const Waypoint> waypoints);

}  // namespace osmroute
