#pragma once

#include <osmroute/map.hpp>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"

namespace osmroute::test {

inline constexpr std::array kAlgorithms{Algorithm::astar, Algorithm::dijkstra, Algorithm::index};
inline constexpr std::array kHeuristics{Heuristic::great_circle, Heuristic::euclidean, Heuristic::manhattan,
                                        Heuristic::diagonal};
inline constexpr std::array kProfiles{"car", "truck", "bike", "foot"};
inline constexpr std::string_view kNoRoute = "no route";

/// Runs the request with each of `kAlgorithms` that serves it, and fails the test unless they agree in weight,
/// distance and duration. Returns the first one's result, or nothing if there is no route.
std::optional<RouteResult> route_by_all(const Map& map, RouteRequest request);

/// The letters of a route's nodes, with a space between legs, or `kNoRoute`.
std::string letters_of(const Route& route);
std::string letters_of(const std::optional<RouteResult>& result);

/// The texts of a route's notices of one kind.
std::vector<std::string> notices_of(const Route& route, Notice::Kind kind);

/// Prepares the files for all of `kProfiles`.
Map prepare_map(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& output);

/// The message of the `Error` that `work` throws. Fails the test unless it throws one with that code.
std::string error_of(ErrorCode code, const std::function<void()>& work);

/// OSM data, written as XML and prepared for all of `kProfiles`.
class TestMap {
  public:
    explicit TestMap(const OsmData& data);

    [[nodiscard]] const Map& map() const { return map_; }
    [[nodiscard]] std::filesystem::path osm_file() const { return folder_ / "test.osm"; }
    [[nodiscard]] std::filesystem::path map_file() const { return folder_ / "test.roads"; }

  private:
    TempFolder folder_;
    Map map_;
};

/// A prepared sketch. `stops` are its letters and digits, as in "ad" or "a1d". Routes go through `route_by_all`.
class SketchMap : public TestMap {
  public:
    explicit SketchMap(const Sketch& sketch) : TestMap(sketch.data()), sketch_(sketch) {}

    [[nodiscard]] const Sketch& sketch() const { return sketch_; }

    /// As `letters_of` gives it.
    [[nodiscard]] std::string path(std::string_view stops, const Options& options = {}) const;
    /// Throws if there is none.
    [[nodiscard]] Route route(std::string_view stops, const Options& options = {}) const;
    /// Runs osm-route on this map with the arguments, then the stops.
    [[nodiscard]] Outcome osm_route(std::string_view stops, std::vector<std::string> arguments = {},
                                    const Surroundings& surroundings = {}) const;

  private:
    Sketch sketch_;
};

/// Who gets from the first stop to the last, as in "car truck bike foot", with "push" for a bike that is pushed.
std::string who_travels(const Sketch& sketch, std::string_view stops);

}  // namespace osmroute::test
