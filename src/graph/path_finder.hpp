#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/places.hpp"

namespace osmroute {

// NOLINTNEXTLINE(bugprone-exception-escape): moving Boost's small_vector does not really throw.
struct SeedPair {
    Seeds sources;
    Seeds targets;
};

/// A search over a turn graph, with its scratch. One thread uses it at a time.
class PathFinder {
  public:
    PathFinder() = default;
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    virtual ~PathFinder() = default;

    /// The best path between seeds, or an empty one. Of paths with equal weight it is the shortest, then the quickest,
    /// so that every finder gives the same totals.
    virtual std::vector<VertexId> find(const Seeds& sources, const Seeds& targets) = 0;

    /// The totals of the path that `find` gives, with those of its two seeds.
    virtual std::optional<Totals> measure(const Seeds& sources, const Seeds& targets) = 0;

    /// The same for each of several pairs, which a finder may do quicker than one by one.
    virtual void measure_all(std::span<const SeedPair> pairs, std::span<std::optional<Totals>> totals) {
        for (std::size_t i = 0; i < pairs.size(); ++i) totals[i] = measure(pairs[i].sources, pairs[i].targets);
    }

    /// The least weight alone.
    virtual std::optional<std::int64_t> weigh(const Seeds& sources, const Seeds& targets) = 0;

    /// The vertices that all its searches have settled so far.
    [[nodiscard]] std::uint64_t settled() const { return settled_; }

  protected:
    void count_settled(std::uint64_t count) { settled_ += count; }

  private:
    std::uint64_t settled_ = 0;
};

/// The best of the seeds on a vertex. There must be one.
inline const Seed& seed_at(const Seeds& seeds, VertexId vertex) {
    const Seed* best = nullptr;
    for (const Seed& seed : seeds) {
        if (seed.vertex == vertex && (best == nullptr || seed.totals < best->totals)) best = &seed;
    }
    return *best;
}

inline Totals totals_of_path(const TurnGraph& graph, Metric metric, const Seeds& sources,
                             std::span<const VertexId> path, const Seeds& targets) {
    Totals totals = seed_at(sources, path.front()).totals + seed_at(targets, path.back()).totals;
    for (std::size_t i = 1; i < path.size(); ++i) totals += graph.totals_between(path[i - 1], path[i], metric);
    return totals;
}

}  // namespace osmroute
