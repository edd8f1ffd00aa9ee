#pragma once

#include <osmroute/search/astar.hpp>
#include <osmroute/search/bidirectional_astar.hpp>
#include <osmroute/search/detail/zeroed_array.hpp>

#include <optional>

#include "graph/exact_bound.hpp"
#include "search/detour_search.hpp"
#include "search/graph_search.hpp"
#include "search/search_graph.hpp"

namespace osmroute {

/// Searches under a request's rules. With an exact bound it goes one way and hardly strays from the answer. Timed
/// rules allow only a search from the source, which knows the time at each vertex.
class RuledSearch final : public GraphSearch {
  public:
    explicit RuledSearch(const TurnGraph& graph);

    /// `graph` is the request's copy of the one that it was made for. `bound` may be null, and may know
    /// all the rules but the closed areas.
    void set_up(const TurnGraph& graph, Metric metric, Algorithm algorithm, ExactBound* bound, bool knows_rules);

    std::vector<VertexId> find(const Seeds& sources, const Seeds& targets) override;
    std::optional<std::int64_t> weigh(const Seeds& sources, const Seeds& targets) override;
    [[nodiscard]] TiedPaths<VertexId> tied_paths() const override;

  private:
    struct Graph : RuledGraph {
        void successors(VertexId tail, auto&& visit) const {
            if (*steps_left == 0) return;
            --*steps_left;
            RuledGraph::successors(tail, visit);
        }

        std::size_t* steps_left;
    };

    [[nodiscard]] bool is_timed() const { return graph_.closures != nullptr && graph_.closures->is_timed(); }
    [[nodiscard]] bool stays_as_it_is(std::span<const VertexId> path) const;
    /// The bound misleads where the closures are around the target, which a search from there soon finds out.
    [[nodiscard]] std::size_t most_bounded_steps() const { return graph_.vertex_count() / 3 + 1000; }
    std::optional<std::int64_t> search_one_way(const Seeds& sources, const Seeds& targets, const auto& bound,
                                               std::size_t most_steps);
    std::optional<std::int64_t> search_both_ways(const Seeds& sources, const Seeds& targets);

    std::size_t steps_left_ = 0;
    Graph graph_;
    Algorithm algorithm_ = Algorithm::astar;
    ExactBound* bound_ = nullptr;
    bool bound_knows_rules_ = false;
    DetourSearch detour_;
    AStar<Graph> one_way_;
    BidirectionalAStar<Graph> both_ways_;
    bool went_both_ways_ = false;
    detail::ZeroedArray<std::int64_t> times_;  // When each settled vertex was reached.
};

}  // namespace osmroute
