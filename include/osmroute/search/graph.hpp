#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>

namespace osmroute {

enum class SearchDirection { forward, backward };

/// A directed graph, stored or generated on the fly. `successors(v, visit)` calls `visit(head, cost)` for each arc
/// that leaves `v`. Costs are of a signed integer or floating-point type, and never negative.
template <class G>
concept Graph = std::equality_comparable<typename G::Vertex> && std::default_initializable<typename G::Vertex> &&
    std::is_signed_v<typename G::Cost> && requires(const G& graph, const typename G::Vertex& vertex,
                                                   void (*visit)(const typename G::Vertex&, typename G::Cost)) {
    graph.successors(vertex, visit);
};

/// A graph that can be searched backward: `predecessors(v, visit)` calls `visit(tail, cost)` for each arc into `v`.
template <class G>
concept ReversibleGraph = Graph<G> && requires(const G& graph, const typename G::Vertex& vertex,
                                               void (*visit)(const typename G::Vertex&, typename G::Cost)) {
    graph.predecessors(vertex, visit);
};

/// A graph whose vertices are the integers or enumerators below `vertex_count()`. Searches keep its labels in an
/// array; those of any other graph go in a hash table, so its vertices need a `std::hash`.
template <class G>
concept NumberedGraph = Graph<G> && requires(const G& graph, const typename G::Vertex& vertex) {
    { graph.vertex_count() } -> std::convertible_to<std::size_t>;
    static_cast<std::size_t>(vertex);
};

/// Starts to load memory that will be needed soon.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    __asm__ volatile("");  // GCC deletes a loop or function that only prefetches.
}

/// A numbered graph too large for the cache may say what is worth fetching early. `prefetch_arcs(v, direction)` fetches
/// the arcs of `v`; `prefetch_neighbours(v, direction, fetch_label)` calls `fetch_label` for vertices that they lead
/// to. Both are hints, and never change a result.
template <class G>
concept PrefetchingGraph = NumberedGraph<G> &&
    requires(const G& graph, const typename G::Vertex& vertex, void (*fetch_label)(const typename G::Vertex&)) {
    graph.prefetch_arcs(vertex, SearchDirection{});
    graph.prefetch_neighbours(vertex, SearchDirection{}, fetch_label);
};

/// One of several sources or targets, with the cost of starting or ending there.
template <class Vertex, class Cost>
struct Terminal {
    Vertex vertex{};
    Cost cost{};
};

/// Whether a search stops at the first best path, or goes on until it has seen every path tied with it.
enum class Ties { one, all };

/// What an observer is told: a vertex got a lower cost and joined the queue, or left the queue to be expanded.
template <class Vertex, class Cost>
struct SearchEvent {
    enum class Kind { reached, settled };

    Kind kind;
    SearchDirection direction;
    Vertex vertex;
    Cost cost;   ///< From the source, or to the target in a backward search.
    Cost bound;  ///< What the search adds to `cost` to order its queue.
    std::optional<Vertex> predecessor;
};

/// The observer that costs nothing.
struct NoObserver {};

/// The bound that turns A* into Dijkstra's algorithm.
struct ZeroBound {
    constexpr int operator()(const auto& /*vertex*/) const { return 0; }
};

}  // namespace osmroute
