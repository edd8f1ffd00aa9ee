#pragma once

#include <osmroute/coordinate.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace osmroute::cli {

/// The map that was named; else `$OSM_ROUTE_MAP`; else the only `*.roads` in the current folder; else the one there
/// that covers the points.
std::filesystem::path find_map(const std::string& named, std::span<const Coordinate> points,
                               std::string_view how_to_name);

/// The same for a program that uses that one map until it ends, which `guard_map` then guards.
std::filesystem::path choose_map(const std::string& named, std::span<const Coordinate> points = {});

}  // namespace osmroute::cli
