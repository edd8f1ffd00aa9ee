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
    PathFinder& operator*() const { return index_search_ ? static_cast<PathFinder&>(*index_search_) : *graph_search(); }
    PathFinder* operator->() const { return &**this; }

    /// Null if it is the index.
    [[nodiscard]] GraphSearch* graph_search() const {
        return ruled_search_ ? ruled_search_.get() : plain_search_.get();
    }

  private:
    friend class Engine;

    Pool<IndexSearch>::Lease index_search_;
    Pool<GraphSearch>::Lease plain_search_;
    Pool<RuledSearch>::Lease ruled_search_;
    Pool<Potentials>::Lease bound_;
};

/// A point of a bulk request on its road, and where it moves if that turns out to be an island.
struct Stop {
    Snap nearest;
    std::optional<Snap> off_island;

    [[nodiscard]] const Snap& moved() const { return off_island ? *off_island : nearest; }
};

using SnapPair = std::array<const Snap*, 2>;

/// A map under one request's options: what is open, how its points reach roads, and which search answers. Threads may
/// share it. The options must outlive it.
class Engine {
  public:
    /// `pairs` is how many searches the request expects; enough of them are worth an index of their own.
    /// `needs_search` names an option that only a search of the graph can honour, or is null.
    Engine(const RoadMap& map, const Options& options, std::size_t pairs, const char* needs_search = nullptr);
    Engine(const RoadMap& map, const Options&& options, std::size_t pairs, const char* needs_search = nullptr) = delete;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] const ProfileMap& profile() const { return profile_; }
    /// With the request's closures.
    [[nodiscard]] const TurnGraph& graph() const { return ruled_graph_ ? *ruled_graph_ : profile_.graph(); }
    [[nodiscard]] Metric metric() const { return metric_of(options_); }
    [[nodiscard]] const Snapper& snapper() const { return snapper_; }
    /// Never `automatic`.
    [[nodiscard]] Algorithm algorithm() const { return algorithm_; }
    /// Null unless an index gives the request's exact answers.
    [[nodiscard]] const Index* index() const { return algorithm_ == Algorithm::index ? &index_->index() : nullptr; }

    [[nodiscard]] Finder borrow_finder() const;

    /// Tells the map how much a request searched, so that rules which come often get an index.
    void note_work(std::uint64_t settled) const;

    [[nodiscard]] Stop stop_at(Coordinate point, const Snap& nearest, Role role, const PointRule& rule = {}) const {
        return {nearest, snapper_.off_island(point, nearest, role, rule)};
    }

    /// The totals of the route between two snaps, with no path unpacked.
    [[nodiscard]] std::optional<Totals> totals(PathFinder& finder, const Snap& from, const Snap& to) const;

    /// The same for each of several pairs, which is quicker.
    [[nodiscard]] std::vector<std::optional<Totals>> totals(PathFinder& finder, std::span<const SnapPair> pairs) const;

  private:
    [[nodiscard]] SeedPair seeds_between(const Snap& from, const Snap& to) const;
    const TurnGraph& apply_rules();
    void choose_algorithm(std::size_t pairs, const char* needs_search);

    const Options& options_;
    const ProfileMap& profile_;
    std::unique_ptr<Closures> closures_;
    std::unique_ptr<TurnGraph> ruled_graph_;
    Snapper snapper_;
    Algorithm algorithm_ = Algorithm::astar;
    std::optional<IndexKey> wanted_index_;     // If one would serve better than what there is.
    std::shared_ptr<const ReadyIndex> index_;  // It answers, or else it bounds A*.
};

inline Measure measure_of(const std::optional<Totals>& totals) {
    return totals ? Measure{PairStatus::ok, totals->length.value(), totals->duration.value()} : Measure{};
}

}  // namespace osmroute
