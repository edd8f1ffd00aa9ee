#pragma once

#include <osmroute/coordinate.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace osmroute::cli {

/// The map that was named; else `$OSM_ROUTE_MAP`; else the only `*.roads` in the current folder; else the one there
/// that covers the points.
std::filesystem::path choose_map(const std::string& named, std::span<const Coordinate> points = {},
                                 std::string_view how_to_name = "with --map");

}  // namespace osmroute::cli
