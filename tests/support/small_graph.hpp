#pragma once

#include <osmroute/search/graph.hpp>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "support/dice.hpp"

namespace osmroute::test {

/// A list of arcs, with answers by brute force for the searches to be held against.
template <class CostType>
struct SmallGraph {
    using Vertex = int;
    using Cost = CostType;
    using Path = std::vector<int>;

    struct Arc {
        int tail;
        int head;
        Cost cost;
    };

    int size = 0;
    std::vector<Arc> arcs{};

    /// With loops and parallel arcs. Costs are whole multiples of `unit`.
    static SmallGraph random(Dice& dice, int size, int least_units, int most_units, Cost unit = 1) {
        SmallGraph graph{size};
        for (int i = 0; i < 3 * size; ++i) {
            const int units = least_units + dice.below(most_units - least_units + 1);
            graph.arcs.push_back({dice.below(size), dice.below(size), static_cast<Cost>(units * unit)});
        }
        return graph;
    }

    [[nodiscard]] std::size_t vertex_count() const { return static_cast<std::size_t>(size); }

    void successors(int tail, auto&& visit) const {
        for (const Arc& arc : arcs) {
            if (arc.tail == tail) visit(arc.head, arc.cost);
        }
    }

    void predecessors(int head, auto&& visit) const {
        for (const Arc& arc : arcs) {
            if (arc.head == head) visit(arc.tail, arc.cost);
        }
    }

    /// From `end` to each vertex, or backward from each vertex to `end`, by Bellman and Ford.
    [[nodiscard]] std::vector<std::optional<Cost>> distances(int end, SearchDirection direction) const {
        std::vector<std::optional<Cost>> costs(vertex_count());
        costs[end] = 0;
        for (int round = 0; round < size; ++round) {
            for (Arc arc : arcs) {
                if (direction == SearchDirection::backward) std::swap(arc.tail, arc.head);
                if (!costs[arc.tail]) continue;
                const Cost through = *costs[arc.tail] + arc.cost;
                costs[arc.head] = std::min(through, costs[arc.head].value_or(through));
            }
        }
        return costs;
    }

    /// Nothing if it is not a path.
    [[nodiscard]] std::optional<Cost> cost_of(const Path& path) const {
        if (path.empty()) return std::nullopt;
        Cost sum = 0;
        for (std::size_t i = 1; i < path.size(); ++i) {
            std::optional<Cost> least;
            successors(path[i - 1], [&](int head, Cost cost) {
                if (head == path[i]) least = std::min(cost, least.value_or(cost));
            });
            if (!least) return std::nullopt;
            sum += *least;
        }
        return sum;
    }

    /// Adds every way to go on from `path` to `target` at exactly that cost. Arcs must cost something.
    void list_paths(Path path, int target, Cost budget, std::set<Path>& found) const {
        if (path.back() == target && budget == 0) found.insert(path);
        path.push_back(0);
        successors(path.end()[-2], [&](int head, Cost cost) {
            path.back() = head;
            if (cost <= budget) list_paths(path, target, budget - cost, found);
        });
    }
};

/// The exact distances, capped so that they are consistent at the vertices that have none too.
template <class Cost>
auto consistent_bound(const SmallGraph<Cost>& graph, int end, SearchDirection direction, Cost cap) {
    return [costs = graph.distances(end, direction), cap](int vertex) {
        return std::min(costs[vertex].value_or(cap), cap);
    };
}

}  // namespace osmroute::test
