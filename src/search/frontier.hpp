#pragma once

#include <osmroute/search/astar.hpp>

#include "search/search_graph.hpp"

namespace osmroute {

/// Dijkstra's algorithm in either direction under any rules, whose observer says where it stops.
struct Frontier {
    struct Graph : RuledGraph {
        void successors(VertexId vertex, auto&& visit) const {
            if (!goes_on) return;
            const auto pay = [&](VertexId other, Cost full) { visit(other, full > forgiven ? full - forgiven : full); };
            is_backward ? RuledGraph::predecessors(vertex, pay) : RuledGraph::successors(vertex, pay);
        }

        void prefetch_arcs(VertexId vertex, SearchDirection /*direction*/) const {
            RuledGraph::prefetch_arcs(vertex, direction());
            prefetch(&graph.traverses[vertex]);
        }

        void prefetch_neighbours(VertexId vertex, SearchDirection /*direction*/, auto&& fetch_label) const {
            RuledGraph::prefetch_neighbours(vertex, direction(), fetch_label);
        }

        [[nodiscard]] SearchDirection direction() const {
            return is_backward ? SearchDirection::backward : SearchDirection::forward;
        }

        bool is_backward = false;
        /// Whether to expand the vertex that was last settled.
        bool goes_on = true;
        /// What is taken off each arc that costs more, which is how an access penalty is made small.
        Cost forgiven = 0;
    };

    explicit Frontier(const TurnGraph& turns) : graph{{{turns}}} {}

    /// `turns` is the graph that it was made for, or a request's copy of that.
    void set_up(const TurnGraph& turns, Metric metric, bool is_backward) {
        graph.metric = metric;
        graph.closures = turns.closures;
        graph.is_backward = is_backward;
        graph.goes_on = true;
        graph.forgiven = 0;
    }

    Graph graph;
    AStar<Graph> dijkstra{graph};
};

}  // namespace osmroute
