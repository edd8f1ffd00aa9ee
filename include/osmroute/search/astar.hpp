#pragma once

#include <osmroute/search/detail/search_space.hpp>
#include <osmroute/search/graph.hpp>
#include <osmroute/search/tied_paths.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace osmroute {

/// One-way A*. An object holds the scratch of one search at a time; reuse it, and give each thread its own.
///
/// `bound(v)` must be admissible: never above the cheapest way from `v` to a target, that target's own cost included.
/// It need not be consistent. With `ZeroBound` this is Dijkstra's algorithm.
template <Graph G>
class AStar {
  public:
    using Vertex = typename G::Vertex;
    using Cost = typename G::Cost;
    using Terminals = std::span<const Terminal<Vertex, Cost>>;

    /// The graph must outlive the search.
    explicit AStar(const G& graph, Ties ties = Ties::one) : space_(graph, ties) {}
    explicit AStar(const G&& graph, Ties ties = Ties::one) = delete;

    /// The cost of the cheapest path, or nothing if there is none.
    template <class Bound = ZeroBound, class Observer = NoObserver>
    std::optional<Cost> run(const Vertex& source, const Vertex& target, Bound&& bound = {}, Observer&& observer = {}) {
        const Terminal<Vertex, Cost> from{source, 0};
        const Terminal<Vertex, Cost> to{target, 0};
        return run(Terminals(&from, 1), Terminals(&to, 1), bound, observer);
    }

    /// The cheapest path from any of the sources to any of the targets. Meant for a few targets.
    template <class Bound = ZeroBound, class Observer = NoObserver>
    std::optional<Cost> run(Terminals sources, Terminals targets, Bound&& bound = {}, Observer&& observer = {}) {
        search(sources, targets, std::numeric_limits<Cost>::max(), bound, observer);
        return ends_.empty() ? std::nullopt : std::optional(best_);
    }

    /// Settles every vertex that costs less than `limit`, cheapest first, and tells the observer.
    template <class Observer>
    void explore(Terminals sources, Cost limit, Observer&& observer) {
        const ZeroBound bound;
        search(sources, {}, limit, bound, observer);
    }

    /// One cheapest path of the last run, source first; empty if there was none.
    [[nodiscard]] std::vector<Vertex> path() const {
        if (ends_.empty()) return {};
        std::vector<Vertex> path{ends_.front()};
        space_.append_parents(detail::kForward, ends_.front(), path);
        std::reverse(path.begin(), path.end());
        return path;
    }

    /// False if `path` is surely the only cheapest one. It is much quicker to ask than `tied_paths`.
    [[nodiscard]] bool may_be_tied() const {
        return ends_.size() > 1 || space_.has_tied_parent(detail::kForward, path());
    }

    /// Every cheapest path of the last run, if the search was made with `Ties::all`.
    [[nodiscard]] TiedPaths<Vertex> tied_paths() const {
        PathArcs<Vertex> found{.targets = ends_};
        space_.walk_tied_parents(
            detail::kForward, ends_,
            [&](const Vertex& tail, const Vertex& head) {
                found.arcs.push_back({tail, head});
            },
            [&](const Vertex& source) { found.sources.push_back(source); });
        return TiedPaths<Vertex>(found);
    }

    /// The cost of a vertex that the last or the current run has reached.
    [[nodiscard]] Cost cost_to(const Vertex& vertex) const { return space_.slot(vertex)[detail::kForward].cost; }

    /// How many times the last run took a vertex from its queue.
    [[nodiscard]] std::size_t settled() const { return space_.settled(); }

  private:
    void search(Terminals sources, Terminals targets, Cost limit, auto& bound, auto& observer) {
        using detail::kForward;
        const auto ignore = [](const auto&... /*improved*/) {};
        space_.reset();
        ends_.clear();
        best_ = limit;
        for (const auto& target : targets) space_.check(target.vertex);
        for (const auto& source : sources) {
            space_.check(source.vertex);
            space_.template offer<kForward>(source.vertex, source.cost, source.vertex, bound, observer, ignore);
        }
        while (!space_.queue(kForward).empty()) {
            const auto top = space_.queue(kForward).pop();
            if (space_.is_past(top.key, best_)) break;
            if (!space_.template settle<kForward>(top.value, top.key, observer)) continue;
            for (const auto& target : targets) {
                if (target.vertex == top.value) [[unlikely]] {
                    arrive(target);
                }
            }
            if (space_.is_past(top.key, best_)) break;
            space_.template expand<kForward>(top.value, bound, observer, ignore);
        }
    }

    void arrive(const Terminal<Vertex, Cost>& target) {
        const Cost cost = cost_to(target.vertex) + target.cost;
        if (cost < best_) ends_.clear();
        if (cost <= best_) ends_.push_back(target.vertex);
        best_ = std::min(best_, cost);
    }

    detail::SearchSpace<G, 1> space_;
    Cost best_{};
    std::vector<Vertex> ends_;  // The targets that were reached at the best cost.
};

}  // namespace osmroute
