#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "index/index.hpp"

namespace osmroute {

struct IndexPlan {
    Metric metric = Metric::fastest;
    /// The most bytes that the labels may take. The default grows with the graph.
    std::optional<std::uint64_t> label_bytes{};
    /// Whose sections to write.
    ProfileId owner{};
};

/// What an index has whatever the weights.
struct Contraction {
    /// The order is from `order_edges` or `order_of`.
    Contraction(const TurnGraph& graph, std::span<const EdgeId> order) : tree(graph, order), hierarchy(graph, tree) {}

    EliminationTree tree;
    Hierarchy hierarchy;
};

/// Customizes the contraction of this graph, or of one with the same turns, and writes the index.
void build_index(const TurnGraph& graph, const Contraction& contraction, const IndexPlan& plan, MapWriter& writer);

/// The order that an index was built in, which serves for any weights on the same edges.
std::vector<EdgeId> order_of(const Index& index);

}  // namespace osmroute
