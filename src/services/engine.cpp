#include "services/engine.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

namespace osmroute {

Engine::Engine(const RoadMap& map, const Options& options, std::size_t pairs, const char* needs_search)
    : options_(options), profile_(map.profile(options.profile)), snapper_(profile_.name(), apply_rules(), options) {
    choose_algorithm(pairs, needs_search);
}

const TurnGraph& Engine::apply_rules() {
    if (options_.rules.empty()) return profile_.graph();
    closures_ = std::make_unique<Closures>(profile_.graph(), profile_.profile(), options_.rules);
    ruled_graph_ = std::make_unique<TurnGraph>(profile_.graph());
    ruled_graph_->closures = closures_.get();
    return *ruled_graph_;
}

void Engine::choose_algorithm(std::size_t pairs, const char* needs_search) {
    const Indexes& indexes = profile_.indexes();
    if (options_.algorithm == Algorithm::index) {
        const char* const obstacle =
            options_.shortest ? "--shortest" : (closures_ ? "closures, sizes or a departure" : needs_search);
        if (!indexes.stored()) {
            throw Error(ErrorCode::bad_request,
                        "the map has no index; use --algorithm auto, or prepare it without --no-index");
        }
        if (obstacle != nullptr) {
            throw Error(ErrorCode::bad_request,
                        fmt::format("the index cannot serve {}; use --algorithm auto", obstacle));
        }
    } else if (options_.algorithm != Algorithm::automatic || needs_search != nullptr) {
        algorithm_ = options_.algorithm == Algorithm::dijkstra ? Algorithm::dijkstra : Algorithm::astar;
        return;
    }

    IndexKey key{metric()};
    if (closures_) {
        StandingRules rules = closures_->standing();
        rules.at_any_time = closures_->is_timed() && closures_->may_open_roads();
        if (rules != StandingRules{.vehicle = profile_.profile().vehicle}) key.rules = rules;
    }
    index_ = indexes.find(key, pairs, [this]() -> const Profile& { return profile_.profile(); });
    if (index_ && (!closures_ || (closures_->area() == nullptr && !closures_->is_timed())))
        algorithm_ = Algorithm::index;
    if (index_) return;
    wanted_index_ = key;
    // The profile's own index is a bound for any rules that only close roads.
    if (closures_ && !options_.shortest && !closures_->may_open_roads()) index_ = indexes.stored();
}

void Engine::note_work(std::uint64_t settled) const {
    if (wanted_index_) profile_.indexes().note_work(*wanted_index_, settled);
}

Finder Engine::borrow_finder() const {
    Finder finder;
    if (algorithm_ == Algorithm::index) {
        finder.index_search_ = index_->borrow_search();
        return finder;
    }
    if (closures_) {
        if (index_) finder.bound_ = index_->borrow_potentials();
        finder.ruled_search_ = profile_.borrow_ruled_search();
        finder.ruled_search_->set_up(graph(), metric(), algorithm_, finder.bound_.get(), !wanted_index_);
        finder.ruled_search_->observer = nullptr;
    } else {
        finder.plain_search_ = profile_.borrow_search(metric(), algorithm_);
    }
    finder.graph_search()->heuristic = options_.heuristic;
    return finder;
}

SeedPair Engine::seeds_between(const Snap& from, const Snap& to) const {
    const Places starts = departures(graph(), from);
    const Places ends = arrivals(graph(), to, starts);
    return {source_seeds(graph(), metric(), starts, ends), target_seeds(graph(), metric(), ends)};
}

std::optional<Totals> Engine::totals(PathFinder& finder, const Snap& from, const Snap& to) const {
    if (is_same_place(from, to)) return Totals{};
    const SeedPair seeds = seeds_between(from, to);
    return finder.measure(seeds.sources, seeds.targets);
}

std::vector<std::optional<Totals>> Engine::totals(PathFinder& finder, std::span<const SnapPair> pairs) const {
    for (const SnapPair& pair : pairs) {
        for (const Snap* snap : pair) prefetch_places(graph(), *snap);
    }
    const auto stays_put = [](const SnapPair& pair) { return is_same_place(*pair[0], *pair[1]); };
    std::vector<SeedPair> seeds;
    seeds.reserve(pairs.size());
    for (const SnapPair& pair : pairs)
        seeds.push_back(stays_put(pair) ? SeedPair{} : seeds_between(*pair[0], *pair[1]));
    std::vector<std::optional<Totals>> totals(pairs.size());
    finder.measure_all(seeds, totals);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (stays_put(pairs[i])) totals[i] = Totals{};
    }
    return totals;
}

}  // namespace osmroute
