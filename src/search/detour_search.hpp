#pragma once

#include <cstdint>
#include <vector>

#include "graph/exact_bound.hpp"
#include "search/search_graph.hpp"
#include "search/wavefront.hpp"

namespace osmroute {

/// Finds the way round closures that cut the index's best path.
///
/// It is A* with the index's weights as its bound, by bands: a vertex's weight is its *slack*, how much more than that
/// path any route through it must weigh.
class DetourSearch {
  public:
    struct Task {
        const RuledGraph& graph;
        /// Aimed at the targets.
        ExactBound& bound;
        /// Whether it knows all the rules but the closed areas. The search then stays near those, and leaves the
        /// rest of the way to the index.
        bool is_exact_outside_areas;
        const Seeds& sources;
        const Seeds& targets;
    };

    enum class Outcome { found, tied, gave_up };

    explicit DetourSearch(std::size_t vertex_count) : wave_(vertex_count) {}

    /// It gives up after that many steps, or if it finds no path. Of tied paths it cannot pick the best.
    Outcome run(const Task& task, std::size_t most_steps);

    [[nodiscard]] const std::vector<VertexId>& path() const { return path_; }
    [[nodiscard]] std::size_t steps() const { return steps_; }

  private:
    class Run;

    Wavefront wave_;
    std::vector<ExactBound::Reached> offers_;
    std::vector<std::int64_t> bounds_;
    std::vector<VertexId> path_;
    std::size_t steps_ = 0;
};

}  // namespace osmroute
