#pragma once

#include <osmroute/search/detail/search_space.hpp>
#include <osmroute/search/graph.hpp>
#include <osmroute/search/tied_paths.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace osmroute {

/// Bidirectional A*. An object holds the scratch of one search at a time; reuse it, and give each thread its own.
///
/// Both bounds must be consistent, which is more than admissible: for each arc from u to v of cost c,
/// `to_target(u) <= c + to_target(v)` and `from_source(v) <= from_source(u) + c`.
template <ReversibleGraph G>
class BidirectionalAStar {
  public:
    using Vertex = typename G::Vertex;
    using Cost = typename G::Cost;
    using Terminals = std::span<const Terminal<Vertex, Cost>>;

    /// The graph must outlive the search.
    explicit BidirectionalAStar(const G& graph, Ties ties = Ties::one) : space_(graph, ties) {}
    explicit BidirectionalAStar(const G&& graph, Ties ties = Ties::one) = delete;

    /// The cost of the cheapest path, or nothing if there is none.
    template <class ToTarget = ZeroBound, class FromSource = ZeroBound, class Observer = NoObserver>
    std::optional<Cost> run(const Vertex& source, const Vertex& target, ToTarget&& to_target = {},
                            FromSource&& from_source = {}, Observer&& observer = {}) {
        const Terminal<Vertex, Cost> from{source, 0};
        const Terminal<Vertex, Cost> to{target, 0};
        return run(Terminals(&from, 1), Terminals(&to, 1), to_target, from_source, observer);
    }

    /// The cheapest path from any of the sources to any of the targets.
    template <class ToTarget = ZeroBound, class FromSource = ZeroBound, class Observer = NoObserver>
    std::optional<Cost> run(Terminals sources, Terminals targets, ToTarget&& to_target = {},
                            FromSource&& from_source = {}, Observer&& observer = {}) {
        // The sides use one potential with opposite signs, so the two keys of a vertex add up to the cost of the
        // best path through it.
        const auto forward = [&](const Vertex& vertex) {
            return halved(static_cast<Cost>(to_target(vertex)) - static_cast<Cost>(from_source(vertex)));
        };
        const auto backward = [&](const Vertex& vertex) { return static_cast<Cost>(-forward(vertex)); };

        space_.reset();
        meetings_.clear();
        best_ = std::numeric_limits<Cost>::max();
        least_key_.fill(std::numeric_limits<Cost>::lowest() / 2);
        start<kForward>(sources, forward, observer);
        start<kBackward>(targets, backward, observer);
        // The side with the shorter queue gains more cost for each vertex that it settles.
        while (space_.queue(kForward).size() <= space_.queue(kBackward).size()
                   ? advance<kForward>(forward, observer)
                   : advance<kBackward>(backward, observer)) {
        }
        return meetings_.empty() ? std::nullopt : std::optional(best_);
    }

    /// One cheapest path of the last run, source first; empty if there was none.
    [[nodiscard]] std::vector<Vertex> path() const {
        if (meetings_.empty()) return {};
        std::vector<Vertex> path{meetings_.front()};
        space_.append_parents(kForward, meetings_.front(), path);
        std::reverse(path.begin(), path.end());
        space_.append_parents(kBackward, meetings_.front(), path);
        return path;
    }

    /// Every cheapest path of the last run, if the search was made with `Ties::all`.
    [[nodiscard]] TiedPaths<Vertex> tied_paths() const {
        PathArcs<Vertex> found;
        space_.walk_tied_parents(
            kForward, meetings_,
            [&](const Vertex& tail, const Vertex& head) {
                found.arcs.push_back({tail, head});
            },
            [&](const Vertex& source) { found.sources.push_back(source); });
        space_.walk_tied_parents(
            kBackward, meetings_,
            [&](const Vertex& head, const Vertex& tail) {
                found.arcs.push_back({tail, head});
            },
            [&](const Vertex& target) { found.targets.push_back(target); });
        return TiedPaths<Vertex>(found);
    }

    /// How many vertices the last run took from its two queues.
    [[nodiscard]] std::size_t settled() const { return space_.settled(); }

  private:
    static constexpr std::size_t kForward = detail::kForward;
    static constexpr std::size_t kBackward = detail::kBackward;
    // Staying on one side for a while keeps its branches and cache lines warm.
    static constexpr int kStepsPerTurn = 16;

    // Rounding down keeps a potential consistent when arc costs are integers.
    static Cost halved(Cost cost) {
        if constexpr (std::integral<Cost>) {
            return cost >> 1;
        } else {
            return cost / 2;
        }
    }

    auto look_for_other_side() {
        return [this](const Vertex& vertex, const auto& slot) {
            if (space_.reached(slot[kForward]) && space_.reached(slot[kBackward])) [[unlikely]] {
                meet(vertex, slot[kForward].cost + slot[kBackward].cost);
            }
        };
    }

    void meet(const Vertex& vertex, Cost cost) {
        if (cost < best_) meetings_.clear();
        if (cost <= best_) meetings_.push_back(vertex);
        best_ = std::min(best_, cost);
    }

    template <std::size_t Side>
    void start(Terminals terminals, auto& potential, auto& observer) {
        for (const auto& end : terminals) {
            space_.check(end.vertex);
            space_.template offer<Side>(end.vertex, end.cost, end.vertex, potential, observer, look_for_other_side());
        }
    }

    /// False once the search is over. The first meeting is not the end: only when the two least keys add up to the
    /// best cost can no cheaper path be left.
    template <std::size_t Side>
    [[gnu::flatten]] bool advance(auto& potential, auto& observer) {
        for (int step = 0; step < kStepsPerTurn; ++step) {
            if (space_.queue(Side).empty()) return false;
            const auto top = space_.queue(Side).pop();
            least_key_[Side] = top.key;
            if (space_.is_past(top.key + least_key_[1 - Side], best_)) return false;
            if (space_.template settle<Side>(top.value, top.key, observer)) {
                space_.template expand<Side>(top.value, potential, observer, look_for_other_side());
            }
        }
        return true;
    }

    detail::SearchSpace<G, 2> space_;
    Cost best_{};
    std::array<Cost, 2> least_key_{};
    std::vector<Vertex> meetings_;  // The vertices where the sides meet at the best cost.
};

}  // namespace osmroute
