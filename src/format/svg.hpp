#pragma once

#include <osmroute/map.hpp>

#include <string>

namespace osmroute {

/// The routes over their surroundings, and under them the search if the result has a trace.
std::string route_svg(const Map& map, const RouteResult& result);

/// The matchings under the points of their trace.
std::string match_svg(const Map& map, std::span<const TracePoint> trace, const MatchResult& result);

std::string isochrone_svg(const Map& map, const Isochrone& isochrone);

}  // namespace osmroute
