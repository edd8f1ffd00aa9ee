#pragma once

#include <osmroute/route.hpp>
#include <osmroute/search/tied_paths.hpp>

#include <functional>
#include <memory>

#include "graph/path_finder.hpp"
#include "search/road_bound.hpp"

namespace osmroute {

using RoadEvent = SearchEvent<VertexId, std::int64_t>;

std::vector<Terminal<VertexId, std::int64_t>> terminals_of(const Seeds& seeds);

/// A* or Dijkstra on the turn graph itself. Unlike the index, it can show its work and its ties.
class GraphSearch : public PathFinder {
  public:
    /// Under the profile alone. `algorithm` is `astar` or `dijkstra`.
    static std::unique_ptr<GraphSearch> make(const TurnGraph& graph, Metric metric, Algorithm algorithm);

    std::vector<VertexId> find(const Seeds& sources, const Seeds& targets) override;
    std::optional<Totals> measure(const Seeds& sources, const Seeds& targets) final;

    /// Every path of least weight that the last `weigh` found.
    [[nodiscard]] virtual TiedPaths<VertexId> tied_paths() const = 0;

    Heuristic heuristic = Heuristic::great_circle;
    std::function<void(const RoadEvent&)> observer;

  protected:
    GraphSearch(const TurnGraph& graph, Metric metric) : turns_(graph), metric_(metric) {}

    void set_metric(Metric metric) { metric_ = metric; }

    [[nodiscard]] std::vector<VertexId> best_of_ties(const Seeds& sources, const Seeds& targets) const;

    /// The bidirectional search needs only consistent bounds, so one anchor serves for all the seeds of a side.
    std::optional<std::int64_t> run_both_ways(auto& search, const Seeds& sources, const Seeds& targets,
                                              const auto& watch) const {
        const auto run_with = [&]<bool OnPlane>() {
            const RoadBound<OnPlane> to_target(turns_, metric_, heuristic, targets.front().vertex);
            const RoadBound<OnPlane> from_source(turns_, metric_, heuristic, sources.front().vertex);
            return search.run(terminals_of(sources), terminals_of(targets), to_target, from_source, watch);
        };
        return heuristic == Heuristic::great_circle ? run_with.template operator()<false>()
                                                    : run_with.template operator()<true>();
    }

  private:
    const TurnGraph& turns_;
    Metric metric_;
};

}  // namespace osmroute
