#pragma once

#include <osmroute/route.hpp>
#include <osmroute/search/tied_paths.hpp>

#include <functional>
#include <memory>

#include "graph/path_finder.hpp"

namespace osmroute {

using RoadEvent = SearchEvent<VertexId, std::int64_t>;

/// A* or Dijkstra on the turn graph itself. Unlike the index, it can show its work and its ties.
class GraphSearch : public PathFinder {
  public:
    /// `algorithm` is `astar` or `dijkstra`.
    static std::unique_ptr<GraphSearch> make(const TurnGraph& graph, Metric metric, Algorithm algorithm);

    std::vector<VertexId> find(const Seeds& sources, const Seeds& targets) final;
    std::optional<Totals> measure(const Seeds& sources, const Seeds& targets) final;

    /// Every path of least weight that the last search found.
    [[nodiscard]] virtual TiedPaths<VertexId> tied_paths() const = 0;

    Heuristic heuristic = Heuristic::great_circle;
    std::function<void(const RoadEvent&)> observer;

  protected:
    GraphSearch(const TurnGraph& graph, Metric metric) : graph_(graph), metric_(metric) {}

  private:
    const TurnGraph& graph_;
    Metric metric_;
};

}  // namespace osmroute
