#pragma once

#include <osmroute/map.hpp>

#include <string>

namespace osmroute {

/// The routes over their surroundings, and under them the search if the result has a trace.
std::string route_svg(const Map& map, const RouteResult& result);

std::string isochrone_svg(const Map& map, const Isochrone& isochrone);

}  // namespace osmroute
