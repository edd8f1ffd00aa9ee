#include "services/engine.hpp"

#include "services/choose_algorithm.hpp"

namespace osmroute {

Engine::Engine(const RoadMap& map, const Options& options, std::size_t pairs)
    : options_(options),
      profile_(map.profile(options.profile)),
      snapper_(profile_, options_),
      algorithm_(choose_algorithm(profile_, options)) {
    constexpr std::size_t kPairsWorthAnIndex = 200;
    if (options.algorithm != Algorithm::automatic && algorithm_ != Algorithm::index) return;
    const IndexKey key{metric()};
    index_ = pairs >= kPairsWorthAnIndex ? profile_.indexes().find_or_build(key) : profile_.indexes().find(key);
}

Finder Engine::borrow_finder() const {
    if (index_) return Finder(index_->borrow_search());
    auto search = profile_.borrow_search(metric(), algorithm_);
    search->heuristic = options_.heuristic;
    return Finder(std::move(search));
}

std::optional<Totals> Engine::totals(PathFinder& finder, const Snap& from, const Snap& to) const {
    return totals_between(graph(), metric(), finder, from, to);
}

std::optional<Totals> totals_between(const TurnGraph& graph, Metric metric, PathFinder& finder, const Snap& from,
                                     const Snap& to) {
    if (is_same_place(from, to)) return Totals{};
    const Places ends = arrivals(graph, to);
    return finder.measure(source_seeds(graph, metric, departures(graph, from), ends),
                          target_seeds(graph, metric, ends));
}

}  // namespace osmroute
