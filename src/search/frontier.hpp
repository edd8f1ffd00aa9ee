#pragma once

#include <osmroute/search/astar.hpp>

#include "search/search_graph.hpp"

namespace osmroute {

/// Dijkstra's algorithm in either direction under either metric, whose observer says where it stops.
struct Frontier {
    struct Graph {
        using Vertex = VertexId;
        using Cost = std::int64_t;

        [[nodiscard]] std::size_t vertex_count() const { return turns->vertex_count(); }

        void successors(VertexId vertex, auto&& visit) const {
            if (!goes_on) return;
            for (const Arc& arc : is_backward ? turns->in(vertex) : turns->out(vertex)) {
                visit(arc.other_end, cost(is_backward ? arc.other_end : vertex, arc.weight));
            }
        }

        [[nodiscard]] Cost cost(VertexId tail, Weight arc_weight) const {
            const Cost full = metric == Metric::fastest ? arc_weight : turns->shortest_weight(tail, arc_weight);
            if (arc_weight < kAccessPenalty) [[likely]]
                return full;
            return arc_weight - turns->traverses[tail].weight < kAccessPenalty ? full : full - forgiven;
        }

        void prefetch_arcs(VertexId vertex, SearchDirection /*direction*/) const {
            SearchGraph<Metric::fastest>{*turns}.prefetch_arcs(vertex, direction());
            prefetch(&turns->traverses[vertex]);
        }

        void prefetch_neighbours(VertexId vertex, SearchDirection /*direction*/, auto&& fetch_label) const {
            SearchGraph<Metric::fastest>{*turns}.prefetch_neighbours(vertex, direction(), fetch_label);
        }

        [[nodiscard]] SearchDirection direction() const {
            return is_backward ? SearchDirection::backward : SearchDirection::forward;
        }

        const TurnGraph* turns;
        Metric metric = Metric::fastest;
        bool is_backward = false;
        /// Whether to expand the vertex that was last settled.
        bool goes_on = true;
        /// How much is taken off each access penalty.
        Cost forgiven = 0;
    };

    explicit Frontier(const TurnGraph& turns) : graph{&turns} {}

    Graph graph;
    AStar<Graph> dijkstra{graph};
};

}  // namespace osmroute
