#include "search/graph_search.hpp"

#include <osmroute/search/astar.hpp>
#include <osmroute/search/bidirectional_astar.hpp>

#include "search/search_graph.hpp"

namespace osmroute {
namespace {

template <Metric M, bool IsBidirectional>
class SearchOf final : public GraphSearch {
  public:
    explicit SearchOf(const TurnGraph& graph)
        : GraphSearch(graph, M), weighted_{{graph}}, search_(weighted_, Ties::all) {}

    std::optional<std::int64_t> weigh(const Seeds& sources, const Seeds& targets) override {
        if (sources.empty() || targets.empty()) return std::nullopt;
        const auto weight = observer ? run(sources, targets, observer) : run(sources, targets, NoObserver{});
        count_settled(search_.settled());
        return weight;
    }

    [[nodiscard]] TiedPaths<VertexId> tied_paths() const override { return search_.tied_paths(); }

  private:
    std::optional<std::int64_t> run(const Seeds& sources, const Seeds& targets, const auto& watch) {
        if constexpr (IsBidirectional) {
            return run_both_ways(search_, sources, targets, watch);
        } else {
            return search_.run(terminals_of(sources), terminals_of(targets), ZeroBound{}, watch);
        }
    }

    SearchGraph<M> weighted_;
    std::conditional_t<IsBidirectional, BidirectionalAStar<SearchGraph<M>>, AStar<SearchGraph<M>>> search_;
};

template <Metric M>
std::unique_ptr<GraphSearch> make_for(const TurnGraph& graph, Algorithm algorithm) {
    if (algorithm == Algorithm::dijkstra) return std::make_unique<SearchOf<M, false>>(graph);
    return std::make_unique<SearchOf<M, true>>(graph);
}

}  // namespace

std::vector<Terminal<VertexId, std::int64_t>> terminals_of(const Seeds& seeds) {
    std::vector<Terminal<VertexId, std::int64_t>> terminals;
    terminals.reserve(seeds.size());
    for (const Seed& seed : seeds) terminals.push_back({seed.vertex, seed.totals.weight});
    return terminals;
}

std::unique_ptr<GraphSearch> GraphSearch::make(const TurnGraph& graph, Metric metric, Algorithm algorithm) {
    return metric == Metric::fastest ? make_for<Metric::fastest>(graph, algorithm)
                                     : make_for<Metric::shortest>(graph, algorithm);
}

std::vector<VertexId> GraphSearch::find(const Seeds& sources, const Seeds& targets) {
    return weigh(sources, targets) ? best_of_ties(sources, targets) : std::vector<VertexId>{};
}

std::vector<VertexId> GraphSearch::best_of_ties(const Seeds& sources, const Seeds& targets) const {
    const auto step_totals = [&](const VertexId* tail, const VertexId* head) {
        if (tail == nullptr) return seed_at(sources, *head).totals;
        return head == nullptr ? seed_at(targets, *tail).totals : turns_.totals_between(*tail, *head, metric_);
    };
    return tied_paths().least_by(step_totals);
}

std::optional<Totals> GraphSearch::measure(const Seeds& sources, const Seeds& targets) {
    const std::vector<VertexId> path = find(sources, targets);
    return path.empty() ? std::nullopt : std::optional(totals_of_path(turns_, metric_, sources, path, targets));
}

}  // namespace osmroute
