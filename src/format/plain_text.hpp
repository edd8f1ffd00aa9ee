#pragma once

#include <osmroute/match.hpp>
#include <osmroute/route.hpp>
#include <osmroute/trip.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

/// Output for people at a terminal.
namespace osmroute {

/// "1 row", "1,234 rows".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// A line for each.
std::string notes_text(std::span<const Notice> notices);

std::string route_text(const RouteResult& result);

/// `names` are in the order of the request. Each leg has its directions, if the trip has steps.
std::string trip_text(const Trip& trip, std::span<const std::string> names);

std::string match_text(const MatchResult& result);

std::string nearest_text(std::span<const Waypoint> waypoints);

}  // namespace osmroute
