#include "search/ruled_search.hpp"

#include <algorithm>

#include "search/road_bound.hpp"

namespace osmroute {

RuledSearch::RuledSearch(const TurnGraph& graph)
    : GraphSearch(graph, Metric::fastest),
      graph_{{{graph}}, &steps_left_},
      detour_(graph.vertex_count()),
      one_way_(graph_, Ties::all),
      both_ways_(graph_, Ties::all),
      times_(graph.vertex_count()) {}

void RuledSearch::set_up(const TurnGraph& graph, Metric metric, Algorithm algorithm, ExactBound* bound,
                         bool knows_rules) {
    set_metric(metric);
    graph_.metric = metric;
    graph_.closures = graph.closures;
    algorithm_ = algorithm;
    bound_ = bound;
    bound_knows_rules_ = knows_rules;
}

bool RuledSearch::stays_as_it_is(std::span<const VertexId> path) const {
    for (std::size_t i = 1; i < path.size() && graph_.closures != nullptr; ++i) {
        if (graph_.closures->weigh(path[i - 1], path[i]) !=
            Weight{graph_.graph.arc_between(path[i - 1], path[i]).weight})
            return false;
    }
    return true;
}

std::vector<VertexId> RuledSearch::find(const Seeds& sources, const Seeds& targets) {
    if (bound_ != nullptr && !is_timed() && !observer) {
        std::vector<VertexId> usual = bound_->finder().find(sources, targets);

        // Most rules do not touch most routes.
        if (stays_as_it_is(usual)) return usual;
        if (bound_->aim_at(targets)) {
            using enum DetourSearch::Outcome;
            const DetourSearch::Outcome outcome =
                detour_.run({graph_, *bound_, bound_knows_rules_, sources, targets}, most_bounded_steps());
            count_settled(detour_.steps());
            if (outcome == found) return detour_.path();
            if (outcome == gave_up)
                return search_both_ways(sources, targets) ? best_of_ties(sources, targets) : std::vector<VertexId>{};
        }
    }
    if (!weigh(sources, targets)) return {};
    // Under timed rules, two ways of equal weight to a vertex may find different roads open after it.
    const bool has_one_path = !went_both_ways_ && (is_timed() || !one_way_.may_be_tied());
    return has_one_path ? one_way_.path() : best_of_ties(sources, targets);
}

std::optional<std::int64_t> RuledSearch::weigh(const Seeds& sources, const Seeds& targets) {
    if (sources.empty() || targets.empty()) return std::nullopt;
    if (algorithm_ == Algorithm::dijkstra) return search_one_way(sources, targets, ZeroBound{}, SIZE_MAX);
    if (bound_ != nullptr && bound_->aim_at(targets)) {
        const auto bound = [&](VertexId vertex) { return bound_->weight_from(vertex); };
        if (is_timed()) return search_one_way(sources, targets, bound, SIZE_MAX);

        const std::optional<std::int64_t> weight = search_one_way(sources, targets, bound, most_bounded_steps());
        if (steps_left_ > 0) return weight;
    }
    if (!is_timed()) return search_both_ways(sources, targets);

    // One way needs an admissible bound: that to one target, less whatever any other has over it.
    const RoadBound<false> round(graph_.graph, graph_.metric, heuristic, targets.front().vertex);
    const RoadBound<true> flat(graph_.graph, graph_.metric, heuristic, targets.front().vertex);
    const auto to_first = [&](VertexId vertex) {
        return heuristic == Heuristic::great_circle ? round(vertex) : flat(vertex);
    };
    std::int64_t excess = 0;
    for (const Seed& target : targets) excess = std::max(excess, to_first(target.vertex) - target.totals.weight);
    return search_one_way(
        sources, targets, [&](VertexId vertex) { return to_first(vertex) - excess; }, SIZE_MAX);
}

std::optional<std::int64_t> RuledSearch::search_one_way(const Seeds& sources, const Seeds& targets, const auto& bound,
                                                        std::size_t most_steps) {
    steps_left_ = most_steps;
    went_both_ways_ = false;
    const auto watch = [&](const RoadEvent& event) {
        if (observer) observer(event);
        if (event.kind != RoadEvent::Kind::settled) return;
        if (event.bound >= ExactBound::kNoPath) steps_left_ = 0;
        if (!is_timed()) return;
        graph_.time_at_tail = times_[raw(event.vertex)] =
            event.predecessor
                ? times_[raw(*event.predecessor)] +
                      graph_.graph.totals_between(*event.predecessor, event.vertex, graph_.metric).duration.count
                : seed_at(sources, event.vertex).totals.duration.count;
    };
    const std::optional<std::int64_t> weight = one_way_.run(terminals_of(sources), terminals_of(targets), bound, watch);
    count_settled(one_way_.settled());
    return weight;
}

std::optional<std::int64_t> RuledSearch::search_both_ways(const Seeds& sources, const Seeds& targets) {
    steps_left_ = SIZE_MAX;
    went_both_ways_ = true;
    const auto weight = run_both_ways(both_ways_, sources, targets, [&](const RoadEvent& event) {
        if (observer) observer(event);
    });
    count_settled(both_ways_.settled());
    return weight;
}

TiedPaths<VertexId> RuledSearch::tied_paths() const {
    return went_both_ways_ ? both_ways_.tied_paths() : one_way_.tied_paths();
}

}  // namespace osmroute
