#include "index/elimination_tree.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"

namespace osmroute {
namespace {

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

/// Contracting an edge merges the clusters of its two junctions. An edge's parent, as a place in the order, is the
/// next edge to merge its cluster with any other.
std::vector<std::uint32_t> parents_of_edges(const Network& network, std::span<const EdgeId> order) {
    std::vector<std::uint32_t> leaders(network.junctions.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](JunctionId junction) {
        std::uint32_t at = raw(junction);
        while (leaders[at] != at) at = leaders[at] = leaders[leaders[at]];
        return at;
    };
    std::vector<std::uint32_t> last_edge(leaders.size(), kNone);
    std::vector<std::uint32_t> parents(order.size(), kNone);
    for (std::uint32_t i = 0; i < order.size(); ++i) {
        const auto clusters =
            std::minmax({leader_of(network.edges[order[i]].from), leader_of(network.edges[order[i]].to)});
        for (const std::uint32_t cluster : {clusters.first, clusters.second}) {
            if (last_edge[cluster] != kNone) parents[last_edge[cluster]] = i;
        }
        leaders[clusters.second] = clusters.first;
        last_edge[clusters.first] = i;
    }
    return parents;
}

}  // namespace

EliminationTree::EliminationTree(const TurnGraph& graph, std::span<const EdgeId> order)
    : ranks(graph.vertex_count()),
      vertices(ranks.size()),
      parents(ranks.size()),
      subtree_sizes(ranks.size()),
      depths(ranks.size()) {
    struct Node {
        std::uint32_t size = 0;
        std::uint32_t largest_child = kNone;
        std::uint32_t next_free = 0;  // Where its next lesser child's ranks start.
        Rank lowest{};                // Of its own vertices, which form a chain.
    };
    const std::vector<std::uint32_t> edge_parents = parents_of_edges(graph.network, order);
    std::vector<Node> nodes(order.size());
    // Edge ids settle ties and the order of the roots, so that an index's own order gives the same ranks again.
    const auto bulk = [&](std::uint32_t i) { return std::pair(nodes[i].size, order[i]); };
    std::vector<std::uint32_t> roots;
    for (std::uint32_t i = 0; i < order.size(); ++i) {
        nodes[i].size += static_cast<std::uint32_t>(graph.vertices_on(order[i]).size());
        if (edge_parents[i] == kNone) {
            roots.push_back(i);
            continue;
        }
        Node& parent = nodes[edge_parents[i]];
        parent.size += nodes[i].size;
        if (parent.largest_child == kNone || bulk(i) > bulk(parent.largest_child)) parent.largest_child = i;
    }
    std::ranges::sort(roots, std::greater(), bulk);
    Node above_roots{.lowest = kNo<Rank>};
    for (const std::uint32_t root : roots) nodes[root].next_free = above_roots.next_free += nodes[root].size;
    for (std::size_t i = order.size(); i-- > 0;) {
        Node& node = nodes[i];
        Node& parent = edge_parents[i] == kNone ? above_roots : nodes[edge_parents[i]];
        std::uint32_t end = node.next_free;
        if (edge_parents[i] != kNone)
            end = parent.largest_child == i ? raw(parent.lowest) : parent.next_free += node.size;
        node.next_free = end - node.size;
        node.lowest = parent.lowest;
        std::uint32_t below = end;
        for (const VertexId vertex : graph.vertices_on(order[i])) {
            const Rank rank{--below};
            const std::size_t depth = node.lowest == kNo<Rank> ? 0 : depths[node.lowest] + 1U;
            if (depth >= kDepthLimit) {
                throw Error(ErrorCode::bad_input,
                            fmt::format("the roads are too densely connected for the index, whose "
                                        "hierarchy holds {} levels; prepare the map with --no-index",
                                        kDepthLimit));
            }
            ranks[vertex] = rank;
            vertices[rank] = vertex;
            parents[rank] = std::exchange(node.lowest, rank);
            subtree_sizes[rank] = below + 1 - node.next_free;
            depths[rank] = static_cast<Depth>(depth);
            depth_count = std::max(depth_count, depth + 1);
        }
    }
}

// The ranks from `first` to `end` are whole subtrees.
void EliminationTree::visit_children(std::size_t first, std::size_t end, bool is_upward,
                                     const RunVisitor& visit) const {
    constexpr std::size_t kSmall = 2048;
    if (end == first) return;
    const auto rank = [](std::size_t number) { return static_cast<Rank>(number); };
    if (end - first <= kSmall) return visit(rank(first), rank(end - 1));

    // Follows the largest children down, and puts aside the runs of lesser subtrees that hang off that spine.
    std::vector<std::pair<std::size_t, std::size_t>> lesser;
    std::size_t spine = end;
    for (std::size_t start = first; spine - start > kSmall;) {
        const std::size_t own_start = raw(first_below(rank(--spine)));
        for (std::size_t stop = own_start; stop > start;) {
            std::size_t from = raw(first_below(rank(stop - 1)));
            while (from > start && stop - raw(first_below(rank(from - 1))) <= kSmall)
                from = raw(first_below(rank(from - 1)));
            lesser.emplace_back(from, std::exchange(stop, from));
        }
        start = own_start;
        if (spine - start <= kSmall) lesser.emplace_back(start, spine);
    }
    if (!is_upward) visit(rank(spine), rank(end - 1));
    for_each_in_parallel(
        lesser.size(), [&](std::size_t i) { visit_children(lesser[i].first, lesser[i].second, is_upward, visit); }, 1);
    if (is_upward) visit(rank(spine), rank(end - 1));
}

}  // namespace osmroute
