#pragma once

#include <osmroute/coordinate.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace osmroute::cli {

/// The map that was named; else `$OSM_ROUTE_MAP`; else the only `*.roads` in the current folder; else the one there
/// that covers the points. Errors end with `how_to_name`, which is how this program is told its map.
std::filesystem::path find_map(const std::string& named, std::span<const Coordinate> points,
                               std::string_view how_to_name);

/// The same for a program that uses the map of `--map` until it ends, which `guard_map` then guards.
std::filesystem::path choose_map(const std::string& named, std::span<const Coordinate> points);

/// As `choose_map`, for a program whose map is an argument.
std::filesystem::path choose_map_argument(const std::string& named);

}  // namespace osmroute::cli
