#include "cli/choose_map.hpp"

#include <fmt/format.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "cli/map_guard.hpp"
#include "store/facts.hpp"
#include "store/map_file.hpp"

namespace osmroute::cli {
namespace {

std::vector<std::string> maps_here() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(".")) {
        if (entry.path().extension() == ".roads" && entry.is_regular_file()) names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

bool covers(const std::string& map, std::span<const Coordinate> points) {
    // About 2 km, as a point may lie a little outside the outermost road.
    constexpr double kMarginDegrees = 0.02;
    try {
        const Extent exact = MapFile::open(map).value(section::kExtent);
        const Extent extent{exact.south - kMarginDegrees, exact.west - kMarginDegrees, exact.north + kMarginDegrees,
                            exact.east + kMarginDegrees};
        return std::ranges::all_of(points, [&](Coordinate point) { return extent.contains(point); });
    } catch (const Error&) {
        return false;
    }
}

std::filesystem::path guarded(std::filesystem::path map) {
    guard_map(map);
    return map;
}

}  // namespace

std::filesystem::path find_map(const std::string& named, std::span<const Coordinate> points,
                               std::string_view how_to_name) {
    if (!named.empty()) return named;
    if (const char* set = std::getenv("OSM_ROUTE_MAP"); set != nullptr && *set != '\0') return set;
    const std::vector<std::string> all = maps_here();
    if (all.empty()) {
        throw Error(ErrorCode::bad_map,
                    fmt::format("there is no map (*.roads) in this folder; make one with osm-prep REGION.osm.pbf, "
                                "or name one {} or OSM_ROUTE_MAP",
                                how_to_name));
    }
    if (all.size() == 1) return all.front();
    std::vector<std::string> covering;
    for (const std::string& map : all) {
        if (points.empty() || covers(map, points)) covering.push_back(map);
    }
    if (covering.size() == 1) return covering.front();
    const char* const problem = points.empty() ? "this folder has several maps"
                                               : (covering.empty() ? "none of the maps here covers the points"
                                                                   : "several maps here cover the points");
    throw Error(ErrorCode::bad_map, fmt::format("{}: {}; choose one {}", problem,
                                                fmt::join(covering.empty() ? all : covering, ", "), how_to_name));
}

std::filesystem::path choose_map(const std::string& named, std::span<const Coordinate> points) {
    return guarded(find_map(named, points, "with --map"));
}

std::filesystem::path choose_map_argument(const std::string& named) {
    return guarded(find_map(named, {}, "with an argument"));
}

}  // namespace osmroute::cli
