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

/// Contracts and customizes the graph in the order of `order_edges` or `order_of`, and writes the index.
void build_index(const TurnGraph& graph, std::span<const EdgeId> order, const IndexPlan& plan, MapWriter& writer);

/// The order that an index was built in, which serves for any weights on the same edges.
std::vector<EdgeId> order_of(const Index& index);

}  // namespace osmroute
