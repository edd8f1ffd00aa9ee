#pragma once

#include <osmroute/route.hpp>
#include <osmroute/table.hpp>

#include <memory>
#include <optional>

#include "services/road_map.hpp"
#include "services/stops.hpp"

namespace osmroute {

/// A borrowed search of any kind.
class Finder {
  public:
    explicit Finder(Pool<IndexSearch>::Lease search) : index_search_(std::move(search)) {}
    explicit Finder(Pool<GraphSearch>::Lease search) : graph_search_(std::move(search)) {}

    PathFinder& operator*() const { return index_search_ ? static_cast<PathFinder&>(*index_search_) : *graph_search_; }
    PathFinder* operator->() const { return &**this; }

  private:
    Pool<IndexSearch>::Lease index_search_;
    Pool<GraphSearch>::Lease graph_search_;
};

/// A point of a bulk request on its road, and where it moves if that turns out to be an island.
struct Stop {
    Snap nearest;
    std::optional<Snap> off_island;

    [[nodiscard]] const Snap& moved() const { return off_island ? *off_island : nearest; }
};

/// A map under one request's options: how its points reach roads, and which search answers. Threads may share it.
class Engine {
  public:
    /// `pairs` is how many searches the request expects; enough of them are worth an index of their own.
    Engine(const RoadMap& map, const Options& options, std::size_t pairs);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] const ProfileMap& profile() const { return profile_; }
    [[nodiscard]] const TurnGraph& graph() const { return profile_.graph(); }
    [[nodiscard]] Metric metric() const { return metric_of(options_); }
    [[nodiscard]] const Snapper& snapper() const { return snapper_; }
    /// Null unless an index gives the request's exact answers.
    [[nodiscard]] const Index* index() const { return index_ ? &index_->index() : nullptr; }

    [[nodiscard]] Finder borrow_finder() const;

    /// Set to search forward under the request's options.
    [[nodiscard]] Pool<Frontier>::Lease borrow_frontier() const {
        auto frontier = profile_.borrow_frontier();
        frontier->graph = {&graph(), metric()};
        return frontier;
    }

    [[nodiscard]] Stop stop_at(Coordinate point, const Snap& nearest, Role role, const PointRule& rule = {}) const {
        return {nearest, snapper_.off_island(point, nearest, role, rule)};
    }

    /// The totals of the route between two snaps.
    [[nodiscard]] std::optional<Totals> totals(PathFinder& finder, const Snap& from, const Snap& to) const;

  private:
    Options options_;
    const ProfileMap& profile_;
    Snapper snapper_;
    Algorithm algorithm_;
    std::shared_ptr<const ReadyIndex> index_;
};

/// The totals of the route between two snaps, with no path unpacked.
std::optional<Totals> totals_between(const TurnGraph& graph, Metric metric, PathFinder& finder, const Snap& from,
                                     const Snap& to);

inline Measure measure_of(const std::optional<Totals>& totals) {
    return totals ? Measure{PairStatus::ok, totals->length.value(), totals->duration.value()} : Measure{};
}

}  // namespace osmroute
