#pragma once

#include <cstdint>

#include "graph/places.hpp"

namespace osmroute {

/// A bound for A* that knows the roads: the weight to the targets under rules that are no stricter than the search's.
class ExactBound {
  public:
    /// Where those rules have no path either.
    static constexpr std::int64_t kNoPath = std::int64_t{1} << 56;

    ExactBound() = default;
    ExactBound(const ExactBound&) = delete;
    ExactBound& operator=(const ExactBound&) = delete;
    virtual ~ExactBound() = default;

    /// False if it cannot serve these targets.
    virtual bool aim_at(const Seeds& targets) = 0;

    virtual std::int64_t weight_from(VertexId vertex) = 0;

    /// The best path under its own rules.
    virtual std::vector<VertexId> best_path(const Seeds& sources, const Seeds& targets) = 0;
};

}  // namespace osmroute
