#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/places.hpp"

namespace osmroute {

/// The best path between seeds. Of paths with equal weight it is the shortest, then the quickest, so that every
/// finder gives the same totals.
struct SeedPath {
    Totals totals;  // With those of the two seeds.
    std::vector<VertexId> vertices;
};

/// A search over a turn graph, with its scratch. One thread uses it at a time.
class PathFinder {
  public:
    PathFinder() = default;
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    virtual ~PathFinder() = default;

    virtual std::optional<SeedPath> find(const Seeds& sources, const Seeds& targets) = 0;

    /// The totals of the path that `find` gives.
    virtual std::optional<Totals> measure(const Seeds& sources, const Seeds& targets) {
        const std::optional<SeedPath> path = find(sources, targets);
        return path ? std::optional(path->totals) : std::nullopt;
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

}  // namespace osmroute
