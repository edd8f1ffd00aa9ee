#pragma once

#include <osmroute/map.hpp>

#include <string>
#include <string_view>

namespace osmroute {

inline constexpr std::string_view kVectorTileType = "application/vnd.mapbox-vector-tile";
inline constexpr unsigned kDeepestZoom = 22;

/// The map's streets as a Mapbox vector tile, meant to be drawn 512 pixels wide. A tile without streets is empty.
/// Throws `Error` if there is no such tile.
std::string vector_tile(const Map& map, unsigned z, unsigned x, unsigned y);

}  // namespace osmroute
