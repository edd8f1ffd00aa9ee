#pragma once

#include <osmroute/error.hpp>
#include <osmroute/search/detail/labels.hpp>
#include <osmroute/search/detail/queue.hpp>
#include <osmroute/search/graph.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace osmroute::detail {

inline constexpr std::size_t kForward = 0;
inline constexpr std::size_t kBackward = 1;

/// The labels and queues of a search with one or two sides, and the steps that every A* takes on them.
template <Graph G, std::size_t Sides>
class SearchSpace {
  public:
    using Vertex = typename G::Vertex;
    using Cost = typename G::Cost;
    using Event = SearchEvent<Vertex, Cost>;

    struct Label {
        Cost cost;
        Vertex parent;        // The vertex itself where a path starts.
        std::uint32_t stamp;  // The epoch while queued, one more once settled; anything less is from an older run.
    };
    // Both sides of a vertex share a cache line, because each side looks for the other wherever it goes.
    using Slot = std::array<Label, Sides>;

    SearchSpace(const G& graph, Ties ties) : graph_(&graph), ties_(ties), labels_(graph) {}

    void reset() {
        if (epoch_ > std::numeric_limits<std::uint32_t>::max() - 4) *this = SearchSpace(*graph_, ties_);
        epoch_ += 2;
        settled_ = 0;
        labels_.release_unused();
        for (auto& queue : queues_) queue.clear();
        for (auto& tied : tied_) tied.clear();
    }

    [[nodiscard]] std::size_t settled() const { return settled_; }
    [[nodiscard]] auto& queue(std::size_t side) { return queues_[side]; }
    [[nodiscard]] const Slot& slot(const Vertex& vertex) const { return labels_[vertex]; }
    [[nodiscard]] bool reached(const Label& label) const { return label.stamp >= epoch_; }
    void check(const Vertex& vertex) const { labels_.check(vertex); }

    /// Whether no path of cost `key` or more is wanted once one of cost `best` is known.
    [[nodiscard]] bool is_past(Cost key, Cost best) const { return ties_ == Ties::all ? key > best : key >= best; }

    /// Gives `vertex` the cost and parent if they beat what it has, then calls `improved(vertex, slot)`. Where a path
    /// starts, the parent is the vertex itself and `ByArc` is false.
    template <std::size_t Side, bool ByArc = false>
    void offer(const Vertex& vertex, Cost cost, const Vertex& parent, auto& bound, auto& observer, auto&& improved) {
        Slot& slot = labels_[vertex];
        Label& label = slot[Side];
        if ((reached(label) ? label.cost : std::numeric_limits<Cost>::max()) > cost) {
            label = {cost, parent, epoch_};
            const auto key = static_cast<Cost>(cost + bound(vertex));
            queues_[Side].push(key, vertex);
            if constexpr (PrefetchingGraph<G>) look_ahead<Side>(vertex);
            report<Side>(observer, Event::Kind::reached, vertex, label, key);
            improved(vertex, slot);
        } else if (label.cost == cost && ties_ == Ties::all) [[unlikely]] {
            tied_[Side].push_back({vertex, parent, cost, ByArc});
        }
    }

    /// Marks a popped vertex as settled. False if the entry was stale.
    template <std::size_t Side>
    bool settle(const Vertex& vertex, Cost key, auto& observer) {
        Label& label = labels_[vertex][Side];
        if (label.stamp != epoch_) return false;
        ++label.stamp;
        ++settled_;
        report<Side>(observer, Event::Kind::settled, vertex, label, key);
        return true;
    }

    /// Offers each neighbour the way through `vertex`. A settled neighbour that improves is queued again, which is
    /// what keeps A* right under a bound that is admissible but not consistent.
    template <std::size_t Side>
    void expand(const Vertex& vertex, auto& bound, auto& observer, auto&& improved) {
        const Cost cost = labels_[vertex][Side].cost;
        const auto relax = [&](const Vertex& neighbour, Cost arc_cost) {
            offer<Side, true>(neighbour, extended(cost, arc_cost), vertex, bound, observer, improved);
        };
        if constexpr (Side == kForward) {
            graph_->successors(vertex, relax);
        } else {
            graph_->predecessors(vertex, relax);
        }
    }

    /// Appends the parents of `vertex`, nearest first.
    void append_parents(std::size_t side, Vertex vertex, std::vector<Vertex>& path) const {
        while (!(labels_[vertex][side].parent == vertex)) {
            vertex = labels_[vertex][side].parent;
            path.push_back(vertex);
        }
    }

    /// Whether any of the vertices has a second parent that is as good as its first.
    [[nodiscard]] bool has_tied_parent(std::size_t side, std::span<const Vertex> vertices) const {
        std::unordered_set<Vertex> tied;
        for (const Tie& tie : tied_[side]) tied.insert(tie.vertex);
        return !tied.empty() && std::any_of(vertices.begin(), vertices.end(),
                                            [&](const Vertex& vertex) { return tied.contains(vertex); });
    }

    /// Walks back from `ends` over every tied parent, calling `on_arc(parent, vertex)`, and `on_root(vertex)` where
    /// a path starts.
    void walk_tied_parents(std::size_t side, std::span<const Vertex> ends, auto on_arc, auto on_root) const {
        std::unordered_map<Vertex, std::vector<const Tie*>> other_parents;
        for (const Tie& tie : tied_[side]) {
            if (tie.cost == labels_[tie.vertex][side].cost) other_parents[tie.vertex].push_back(&tie);
        }
        std::unordered_set<Vertex> seen(ends.begin(), ends.end());
        std::vector<Vertex> open(ends.begin(), ends.end());
        while (!open.empty()) {
            const Vertex vertex = std::move(open.back());
            open.pop_back();
            const auto follow = [&](const Vertex& parent, bool by_arc) {
                if (!by_arc) return on_root(vertex);
                on_arc(parent, vertex);
                if (seen.insert(parent).second) open.push_back(parent);
            };
            const Vertex& first_parent = labels_[vertex][side].parent;
            follow(first_parent, !(first_parent == vertex));
            if (const auto others = other_parents.find(vertex); others != other_parents.end()) {
                for (const Tie* tie : others->second) follow(tie->parent, tie->by_arc);
            }
        }
    }

  private:
    struct Tie {
        Vertex vertex;
        Vertex parent;
        Cost cost;
        bool by_arc;  // Tells a loop that costs nothing from the start of a path.
    };

    /// A queued vertex waits long, so memory has time for two steps: its arcs are fetched now, and what they lead to
    /// a few vertices later, once they have arrived.
    template <std::size_t Side>
    void look_ahead(const Vertex& vertex) {
        constexpr auto kDirection = static_cast<SearchDirection>(Side);
        graph_->prefetch_arcs(vertex, kDirection);
        const Vertex earlier = std::exchange(recent_[Side][pushes_[Side]++ % kPrefetchDelay], vertex);
        graph_->prefetch_neighbours(earlier, kDirection, [&](const Vertex& near) { prefetch(&labels_[near]); });
    }

    static constexpr std::size_t kPrefetchDelay = 8;
    // Half the range is left for the bound, and for the sum of two sides.
    static constexpr Cost kLargestCost = std::numeric_limits<Cost>::max() / 2;

    static Cost extended(Cost cost, Cost arc_cost) {
        if (!(arc_cost >= 0 && arc_cost <= kLargestCost && cost + arc_cost <= kLargestCost)) [[unlikely]] {
            refuse(arc_cost);
        }
        return cost + arc_cost;
    }

    [[noreturn]] static void refuse(Cost arc_cost) {
        throw Error(ErrorCode::bad_request,
                    arc_cost >= 0 ? "a path costs more than half of what the graph's Cost type holds; use a wider type"
                                  : "an arc has a negative weight, or one that is not a number; A* needs 0 or more");
    }

    template <std::size_t Side, class Observer>
    static void report(Observer& observer, typename Event::Kind kind, const Vertex& vertex, const Label& label,
                       Cost key) {
        if constexpr (!std::same_as<std::remove_cv_t<Observer>, NoObserver>) {
            observer(Event{kind, static_cast<SearchDirection>(Side), vertex, label.cost,
                           static_cast<Cost>(key - label.cost),
                           label.parent == vertex ? std::nullopt : std::optional<Vertex>(label.parent)});
        }
    }

    const G* graph_;
    Ties ties_;
    std::uint32_t epoch_ = 0;
    std::size_t settled_ = 0;
    Labels<G, Slot> labels_;
    std::array<typename QueueFor<Cost, Vertex>::Type, Sides> queues_;
    std::array<std::vector<Tie>, Sides> tied_;
    std::array<std::array<Vertex, kPrefetchDelay>, Sides> recent_{};
    std::array<std::size_t, Sides> pushes_{};
};

}  // namespace osmroute::detail
