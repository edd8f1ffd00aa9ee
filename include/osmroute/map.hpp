#pragma once

#include <osmroute/coordinate.hpp>
#include <osmroute/error.hpp>
#include <osmroute/explain.hpp>
#include <osmroute/isochrone.hpp>
#include <osmroute/match.hpp>
#include <osmroute/prepare.hpp>
#include <osmroute/route.hpp>
#include <osmroute/street.hpp>
#include <osmroute/table.hpp>
#include <osmroute/trip.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace osmroute {

class RoadMap;

/// An open map. It is immutable, so any number of threads may call it at once; copies are cheap and share the file.
/// Every function throws `Error` when it cannot answer.
class Map {
  public:
    /// Takes no time in proportion to the map, beyond checking the checksums of one of up to 64 MB.
    explicit Map(const std::filesystem::path& path);
    explicit Map(std::shared_ptr<const RoadMap> map) : map_(std::move(map)) {}

    [[nodiscard]] MapInfo info() const;

    [[nodiscard]] RouteResult route(const RouteRequest& request) const;

    /// The nearest places on up to `count` open edges, nearest first.
    [[nodiscard]] std::vector<Waypoint> nearest(Coordinate point, const Options& options = {}, std::size_t count = 1,
                                                const PointRule& rule = {}) const;

    /// Measures each pair, on that many threads or, for 0, on all cores. A pair that fails gets its status. `lines`, if
    /// given, gets each route's geometry.
    [[nodiscard]] std::vector<Measure> batch(std::span<const Pair> pairs, const Options& options = {},
                                             unsigned threads = 0,
                                             std::vector<std::vector<Coordinate>>* lines = nullptr) const;

    /// The table keeps the map open for as long as it lives.
    [[nodiscard]] Table table(const TableRequest& request) const;

    /// The best order of stops, and the route through them.
    [[nodiscard]] Trip trip(const TripRequest& request) const;

    [[nodiscard]] Isochrone isochrone(const IsochroneRequest& request) const;

    /// The roads that a GPS trace most likely followed.
    [[nodiscard]] MatchResult match(const MatchRequest& request) const;

    /// What is in the way of a route, or why it does not take a given way.
    [[nodiscard]] Explanation explain(const ExplainRequest& request) const;

    /// The roads that touch the box, open or not. The first call for main roads alone reads the whole map once.
    [[nodiscard]] std::vector<Street> streets(const Extent& box, const StreetFilter& filter = {}) const;

    /// Reads the whole file to check its checksums, which is worth it before much work on a large map.
    void verify_checksums() const;

    /// Checks every checksum and the structure of everything in the map.
    void verify() const;

    /// Writes the profile's turn graph as `prefix`.gr and `prefix`.co, in the format of the 9th DIMACS challenge.
    void export_dimacs(std::string_view profile, const std::filesystem::path& prefix) const;

  private:
    std::shared_ptr<const RoadMap> map_;
};

/// The library's version, such as "1.2.0".
std::string_view version();

}  // namespace osmroute
