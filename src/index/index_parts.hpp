#pragma once

#include <cstddef>

#include "index/index.hpp"
#include "index/recipe_book.hpp"

namespace osmroute {

/// A customized hierarchy that is split into hubs and low vertices, on its way into a map.
struct IndexParts {
    [[nodiscard]] bool is_hub(Rank rank) const { return raw(numbers[rank]) >= low_ranks.size(); }
    [[nodiscard]] HubId hub_id(Rank rank) const {
        return rank == kNo<Rank> ? kNo<HubId> : static_cast<HubId>(raw(numbers[rank]) - low_ranks.size());
    }

    /// Calls `visit(link)` for each of the vertex's links that survives on that side.
    void for_each_survivor(Rank rank, Side side, const auto& visit) const {
        for (std::uint32_t link = hierarchy.upper.first[raw(rank)]; link < hierarchy.upper.first[raw(rank) + 1];
             ++link) {
            if (customization.survives(link, side)) visit(link);
        }
    }

    const TurnGraph& graph;
    Metric metric;
    const EliminationTree& tree;
    const Hierarchy& hierarchy;
    const Customization& customization;
    RecipeBook& recipes;
    MapWriter& writer;
    ProfileId owner;
    IdVector<Rank, IndexedVertex> numbers{};
    IdVector<LowId, Rank> low_ranks{};
    IdVector<HubId, Rank> hub_ranks{};
};

/// Each returns the largest weight of a way up through its part.
std::uint64_t write_cells(const IndexParts& parts);
std::uint64_t write_hubs(const IndexParts& parts);

}  // namespace osmroute
