#pragma once

#include <osmroute/search/graph.hpp>

#include <cstdint>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// A turn graph under one metric, in the form that the generic searches take.
template <Metric M>
struct SearchGraph {
    using Vertex = VertexId;
    using Cost = std::int64_t;

    [[nodiscard]] std::size_t vertex_count() const { return graph.vertex_count(); }

    void successors(VertexId tail, auto&& visit) const {
        for (const Arc& arc : graph.out(tail)) visit(arc.other_end, cost(tail, arc.weight));
    }

    void predecessors(VertexId head, auto&& visit) const {
        for (const Arc& arc : graph.in(head)) visit(arc.other_end, cost(arc.other_end, arc.weight));
    }

    void prefetch_arcs(VertexId vertex, SearchDirection direction) const { prefetch(first_arc(vertex, direction)); }

    /// Takes two arcs however many there are, as a branch on their number would cost more than it saves.
    void prefetch_neighbours(VertexId vertex, SearchDirection direction, auto&& fetch_label) const {
        for (const Arc& arc : std::span(first_arc(vertex, direction), kSpareArcs)) {
            prefetch(&graph.vertices[arc.other_end]);
            fetch_label(arc.other_end);
        }
    }

    [[nodiscard]] const Arc* first_arc(VertexId vertex, SearchDirection direction) const {
        return direction == SearchDirection::forward ? graph.out(vertex).data() : graph.in(vertex).data();
    }

    [[nodiscard]] Cost cost(VertexId tail, Weight arc_weight) const {
        return M == Metric::fastest ? arc_weight : graph.shortest_weight(tail, arc_weight);
    }

    const TurnGraph& graph;
};

}  // namespace osmroute
