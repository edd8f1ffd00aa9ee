#pragma once

#include <osmroute/search/tied_paths.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/path_finder.hpp"
#include "search/graph_search.hpp"
#include "services/road_map.hpp"

namespace osmroute {

/// One path for each pair of stops in a row.
using Journey = std::vector<RoadPath>;

/// Finds the best journey through snapped stops. Unless it may turn at them, it leaves each via stop as it arrived,
/// with the same direction and the same restrictions under way, so the best way in depends on the legs after it.
class JourneyPlanner {
  public:
    JourneyPlanner(const TurnGraph& graph, Metric metric, std::span<const Snap> stops, bool turn_at_stops)
        : graph_(graph), metric_(metric), stops_(stops), turn_at_stops_(turn_at_stops) {}

    /// Nothing if a leg has no path; `failed_leg` then says which.
    std::optional<Journey> best(PathFinder& finder);
    [[nodiscard]] std::size_t failed_leg() const { return failed_leg_; }

    /// Other reasonable journeys, for one with no via stops.
    [[nodiscard]] std::vector<Journey> alternatives(const ProfileMap& map, PathFinder& finder, const Journey& best,
                                                    std::size_t count) const;

    struct Tied {
        std::optional<std::uint64_t> count;
        std::vector<Journey> journeys;
    };

    /// Counts the journeys of least weight, and lists up to `limit` of them. There must be one.
    Tied all_best(GraphSearch& search, std::size_t limit);

  private:
    /// The best way to be at a stop in one state.
    struct Arrival {
        Totals totals;
        RoadPath path;
        std::size_t previous;  // Among the arrivals at the stop before.
        bool has_set_out;      // If so, and it may not turn, the next leg starts from the end of the path.
    };

    /// What one search of a leg starts from.
    // NOLINTNEXTLINE(bugprone-exception-escape): moving Boost's small_vector does not really throw.
    struct Starts {
        Places places;
        std::vector<Totals> spent;
        std::vector<std::size_t> arrivals;
    };

    /// Called after each search that found a path, with the leg, the arrival's number and what it was given.
    using OnSearch = std::function<void(std::size_t, std::size_t, const Starts&, const Seeds&, const Places&)>;

    bool plan(PathFinder& finder, const OnSearch& on_search);
    [[nodiscard]] Starts starts_of(std::size_t leg) const;
    [[nodiscard]] std::vector<Places> end_groups(std::size_t leg, const Places& starts) const;
    [[nodiscard]] bool stays_put(std::size_t leg) const;

    const TurnGraph& graph_;
    Metric metric_;
    std::span<const Snap> stops_;
    bool turn_at_stops_;
    std::vector<std::vector<Arrival>> arrivals_;  // For each stop.
    std::size_t failed_leg_ = 0;
};

}  // namespace osmroute
