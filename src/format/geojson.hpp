#pragma once

#include <osmroute/isochrone.hpp>
#include <osmroute/match.hpp>
#include <osmroute/route.hpp>
#include <osmroute/trip.hpp>

#include <span>
#include <string>

namespace osmroute {

/// A line for each route, then a point for each waypoint.
std::string route_geojson(const RouteResult& result);

/// The route, then the stops as they are visited. `names` are in the order of the request.
std::string trip_geojson(const Trip& trip, std::span<const std::string> names);

/// A line for each matching.
std::string match_geojson(const MatchResult& result);

std::string waypoints_geojson(std::span<const Waypoint> waypoints);

/// A line for each step of the search, then the route.
std::string trace_geojson(const RouteResult& result);

/// A MultiPolygon for each limit, smallest first, then a line for each reached street.
std::string isochrone_geojson(const Isochrone& isochrone);

}  // namespace osmroute
