#pragma once

#include <osmroute/rules.hpp>

#include <string_view>
#include <vector>

namespace osmroute {

/// The polygons of any GeoJSON: a geometry, a feature or a collection. Throws, with `origin` in the message, if it
/// holds anything but polygons. With `member`, the text is a JSON object that has the GeoJSON under that name.
std::vector<Polygon> parse_polygons(std::string_view geojson, std::string_view origin, const char* member = nullptr);

}  // namespace osmroute
