#pragma once

#include <osmroute/match.hpp>
#include <osmroute/prepare.hpp>
#include <osmroute/route.hpp>

#include <span>
#include <string>

/// Output for people at a terminal.
namespace osmroute {

std::string route_text(const RouteResult& result);

std::string match_text(const MatchResult& result);

std::string nearest_text(std::span<const Waypoint> waypoints);

std::string info_text(const MapInfo& info);

}  // namespace osmroute
