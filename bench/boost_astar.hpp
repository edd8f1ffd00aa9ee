#pragma once

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace osmroute::bench {

/// Boost.Graph's `astar_search` on a copy of a graph in compressed sparse rows, with its arrays made once.
template <class Cost>
class BoostAStar {
  public:
    template <class Graph>
    explicit BoostAStar(const Graph& graph)
        : graph_(copy_of(graph)),
          costs_(graph.vertex_count()),
          ranks_(graph.vertex_count()),
          parents_(graph.vertex_count()),
          colours_(graph.vertex_count()) {}

    std::optional<Cost> run(std::uint32_t source, std::uint32_t target, const auto& bound) {
        const auto index = boost::get(boost::vertex_index, graph_);
        try {
            boost::astar_search(graph_, source, bound,
                                boost::visitor(StopAt{{}, target})
                                    .weight_map(boost::get(&Arc::cost, graph_))
                                    .distance_map(boost::make_iterator_property_map(costs_.data(), index))
                                    .rank_map(boost::make_iterator_property_map(ranks_.data(), index))
                                    .predecessor_map(boost::make_iterator_property_map(parents_.data(), index))
                                    .color_map(boost::make_iterator_property_map(colours_.data(), index)));
        } catch (const Found&) {
            return costs_[target];
        }
        return std::nullopt;
    }

  private:
    struct Arc {
        Cost cost;
    };
    using Rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc, boost::no_property,
                                                    std::uint32_t, std::uint32_t>;

    // Throwing from the visitor is how Boost.Graph stops a search.
    struct Found {};
    struct StopAt : boost::default_astar_visitor {
        std::uint32_t target;

        void examine_vertex(std::uint32_t vertex, const Rows& /*graph*/) const {
            if (vertex == target) throw Found();
        }
    };

    template <class Graph>
    static Rows copy_of(const Graph& graph) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
        std::vector<Arc> arcs;
        const auto count = static_cast<std::uint32_t>(graph.vertex_count());
        for (std::uint32_t tail = 0; tail < count; ++tail) {
            graph.successors(static_cast<typename Graph::Vertex>(tail), [&](auto head, auto cost) {
                ends.emplace_back(tail, static_cast<std::uint32_t>(head));
                arcs.push_back({static_cast<Cost>(cost)});
            });
        }
        return {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), count};
    }

    Rows graph_;
    std::vector<Cost> costs_;
    std::vector<Cost> ranks_;
    std::vector<std::uint32_t> parents_;
    std::vector<boost::default_color_type> colours_;
};

}  // namespace osmroute::bench
