#pragma once

#include <osmroute/search/graph.hpp>

#include <cstdint>

#include "graph/closures.hpp"
#include "graph/turn_graph.hpp"

namespace osmroute {

/// What the forms of a turn graph for the generic searches share.
struct GraphForSearch {
    using Vertex = VertexId;
    using Cost = std::int64_t;

    [[nodiscard]] std::size_t vertex_count() const { return graph.vertex_count(); }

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

    [[nodiscard]] Cost cost(Metric metric, VertexId tail, Weight arc_weight) const {
        return metric == Metric::fastest ? arc_weight : graph.shortest_weight(tail, arc_weight);
    }

    const TurnGraph& graph;
};

/// Under the profile alone.
template <Metric M>
struct SearchGraph : GraphForSearch {
    void successors(VertexId tail, auto&& visit) const {
        for (const Arc arc : graph.out(tail)) {
            if (arc.is_closed == 0) visit(arc.other_end, cost(M, tail, arc.weight));
        }
    }

    void predecessors(VertexId head, auto&& visit) const {
        for (const Arc arc : graph.in(head)) {
            if (arc.is_closed == 0) visit(arc.other_end, cost(M, arc.other_end, arc.weight));
        }
    }
};

/// Under a request's closures, if it has any. It is slower than `SearchGraph`, as all is decided at run time.
struct RuledGraph : GraphForSearch {
    void successors(VertexId tail, auto&& visit) const {
        if (closures == nullptr) {
            for (const Arc arc : graph.out(tail)) {
                if (arc.is_closed == 0) visit(arc.other_end, cost(metric, tail, arc.weight));
            }
            return;
        }
        const auto visit_arc = [&](const Arc& arc, Weight weight) { visit(arc.other_end, cost(metric, tail, weight)); };
        if (!closures->is_timed()) return closures->for_each_arc(tail, visit_arc);
        // A timed rule on the edge itself was judged on the turn into it.
        const DirectedEdge edge = graph.edges[tail];
        if (closures->is_never_open(edge) || closures->enters_area(tail)) return;
        closures->for_each_turn(tail, time_at_tail + graph.traverses[tail].duration.count, visit_arc);
    }

    /// Not for timed rules.
    void predecessors(VertexId head, auto&& visit) const {
        const auto visit_arc = [&](VertexId tail, Weight weight) { visit(tail, cost(metric, tail, weight)); };
        if (closures != nullptr) return closures->for_each_arc_into(head, visit_arc);
        for (const Arc arc : graph.in(head)) {
            if (arc.is_closed == 0) visit_arc(arc.other_end, arc.weight);
        }
    }

    Metric metric = Metric::fastest;
    const Closures* closures = nullptr;
    /// For timed rules: when the vertex that is being expanded was reached.
    std::int64_t time_at_tail = 0;
};

}  // namespace osmroute
