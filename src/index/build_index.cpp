#include "index/build_index.hpp"

#include <algorithm>

#include "index/index_parts.hpp"

namespace osmroute {
namespace {

/// A denser network, such as a walker's, has longer climbs, and gets more labels to shorten them.
std::uint64_t default_label_bytes(const Hierarchy& hierarchy) {
    const std::uint64_t vertices = hierarchy.first_link.size() - 1;
    const std::uint64_t links = hierarchy.uppers.size();
    return 16 * vertices + 5 * (links - std::min(links, 8 * vertices));
}

/// The least size of subtree for which labelling all that have it stays within the budget.
std::uint32_t smallest_hub_subtree(const EliminationTree& tree, std::uint64_t budget) {
    // Climbing through fewer vertices than this is quicker than reading labels.
    constexpr std::uint32_t kSmallest = 16;
    std::vector<std::pair<std::uint32_t, Depth>> candidates;
    for (const Rank rank : tree.vertices.ids()) {
        if (tree.subtree_sizes[rank] >= kSmallest) candidates.emplace_back(tree.subtree_sizes[rank], tree.depths[rank]);
    }
    std::ranges::make_heap(candidates);
    for (std::uint64_t bytes = 0; !candidates.empty(); candidates.pop_back()) {
        std::ranges::pop_heap(candidates);
        bytes += 2 * blocks_for(candidates.back().second + 1U) * kBlock * (sizeof(Weight) + 1);
        if (bytes > budget) return candidates.back().first + 1;
    }
    return kSmallest;
}

void write_numbering(IndexParts& parts, std::uint32_t smallest_hub) {
    const EliminationTree& tree = parts.tree;
    parts.low_ranks.reserve(tree.size());
    for (const Rank rank : tree.vertices.ids()) {
        tree.subtree_sizes[rank] >= smallest_hub ? parts.hub_ranks.push_back(rank) : parts.low_ranks.push_back(rank);
    }
    parts.numbers.resize(tree.size());
    IdVector<VertexId, IndexedVertex> of_vertex(tree.size());
    std::vector<VertexId> vertices;
    vertices.reserve(tree.size());
    for (const std::span<const Rank> ranks : {std::span(parts.low_ranks), std::span(parts.hub_ranks)}) {
        for (const Rank rank : ranks) {
            of_vertex[tree.vertices[rank]] = parts.numbers[rank] = static_cast<IndexedVertex>(vertices.size());
            vertices.push_back(tree.vertices[rank]);
        }
    }
    parts.writer.add(section::kIndexedVertices.of(parts.owner), of_vertex);
    parts.writer.add(section::kIndexVertices.of(parts.owner), vertices);
    parts.writer.add_value(section::kIndexSummary.of(parts.owner),
                           {static_cast<std::uint32_t>(tree.depth_count), smallest_hub});
}

}  // namespace

void build_index(const TurnGraph& graph, const Contraction& contraction, const IndexPlan& plan, MapWriter& writer) {
    const auto& [tree, hierarchy] = contraction;
    Customization customization(graph, plan.metric, tree, hierarchy);
    RecipeBook recipes(graph, tree, hierarchy, customization);
    IndexParts parts{graph, plan.metric, tree, hierarchy, customization, recipes, writer, plan.owner};
    write_numbering(parts, smallest_hub_subtree(tree, plan.label_bytes.value_or(default_label_bytes(hierarchy))));
    HubSections hubs;
    const Longest through_cell = write_cells(parts, [&] { hubs = HubSections(parts); });
    hubs.write(parts);
    const Longest climb = through_cell + hubs.longest + Longest{kSeedRange, kSeedRange};
    if (climb.weight >= kUnreachable || climb.tie_breaker > UINT32_MAX) refuse_overflow();
    writer.add(section::kSplits.of(plan.owner), recipes.splits());
}

std::vector<EdgeId> order_of(const Index& index) {
    std::vector<EdgeId> order;
    for (const VertexId vertex : index.vertices) {
        const EdgeId edge = edge_of(index.graph.edges[vertex]);
        if (vertex == index.graph.vertices_on(edge).front()) order.push_back(edge);
    }
    return order;
}

}  // namespace osmroute
