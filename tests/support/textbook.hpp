#pragma once

#include <cstdint>
#include <optional>
#include <queue>
#include <vector>

#include "graph/turn_graph.hpp"

namespace osmroute::test {

using Weights = IdVector<VertexId, std::optional<std::int64_t>>;

/// The least weight from the source to each vertex, by code that shares nothing with the searches.
inline Weights textbook_dijkstra(const TurnGraph& graph, Metric metric, VertexId source) {
    using Entry = std::pair<std::int64_t, VertexId>;
    Weights weights(graph.vertex_count());
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(0, source);
    while (!queue.empty()) {
        const auto [weight, vertex] = queue.top();
        queue.pop();
        if (weights[vertex]) continue;
        weights[vertex] = weight;
        for (const Arc& arc : graph.out(vertex)) {
            if (arc.is_closed == 0 && !weights[arc.other_end])
                queue.emplace(weight + graph.totals_of(vertex, arc, metric).weight, arc.other_end);
        }
    }
    return weights;
}

}  // namespace osmroute::test
