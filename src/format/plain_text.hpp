#pragma once

#include <osmroute/match.hpp>
#include <osmroute/prepare.hpp>
#include <osmroute/route.hpp>
#include <osmroute/trip.hpp>

#include <span>
#include <string>

/// Output for people at a terminal.
namespace osmroute {

std::string route_text(const RouteResult& result);

/// `names` are in the order of the request. Each leg has its directions, if the trip has steps.
std::string trip_text(const Trip& trip, std::span<const std::string> names);

std::string match_text(const MatchResult& result);

std::string nearest_text(std::span<const Waypoint> waypoints);

std::string info_text(const MapInfo& info);

std::string update_text(const UpdateReport& report);

/// Empty if no row was skipped.
std::string skipped_speeds_text(const UpdateReport& report);

}  // namespace osmroute
