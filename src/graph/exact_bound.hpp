#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/path_finder.hpp"

namespace osmroute {

/// A bound for A* that knows the roads: the weight to the targets under rules that are no stricter than the search's.
class ExactBound {
  public:
    /// Where those rules have no path either.
    static constexpr std::int64_t kNoPath = std::int64_t{1} << 56;

    /// A vertex, and the weight from the sources to it.
    struct Reached {
        VertexId vertex;
        std::int64_t weight;
    };

    ExactBound() = default;
    ExactBound(const ExactBound&) = delete;
    ExactBound& operator=(const ExactBound&) = delete;
    virtual ~ExactBound() = default;

    /// False if it cannot serve these targets.
    virtual bool aim_at(const Seeds& targets) = 0;

    virtual std::int64_t weight_from(VertexId vertex) = 0;

    /// The same for each of several. One in a part of the graph that is skipped gets `kNoPath`, and the ways out of
    /// that part join the vertices.
    virtual void weights_from(std::vector<Reached>& vertices, std::vector<std::int64_t>& weights) = 0;

    /// Returns the least weight from the sources to a closed vertex, below which best paths are open. Until it is
    /// aimed again, it then skips each part that it has not been asked about and whose ways out are all below that.
    /// Those on no path of up to `most_weight` do not count.
    virtual std::int64_t skip_before(const Seeds& sources, std::span<const VertexId> closed,
                                     std::int64_t most_weight) = 0;

    /// Finds best paths under its own rules.
    virtual PathFinder& finder() = 0;
};

}  // namespace osmroute
