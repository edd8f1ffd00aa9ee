#pragma once

#include <osmroute/rules.hpp>

#include <string_view>
#include <vector>

namespace osmroute {

/// The polygons of any GeoJSON: a geometry, a feature or a collection. Throws, with `origin` in the message, if it
/// holds anything but polygons.
std::vector<Polygon> parse_polygons(std::string_view geojson, std::string_view origin);

}  // namespace osmroute
