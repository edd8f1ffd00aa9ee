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
        customization.for_each_survivor(hierarchy.first_link[rank], hierarchy.first_link[next(rank)], side, visit);
    }

    const TurnGraph& graph;
    Metric metric;
    const EliminationTree& tree;
    const Hierarchy& hierarchy;
    Customization& customization;  // The keys of a cell are gone once it is written.
    RecipeBook& recipes;
    MapWriter& writer;
    ProfileId owner;
    IdVector<Rank, IndexedVertex> numbers{};
    IdVector<LowId, Rank> low_ranks{};
    IdVector<HubId, Rank> hub_ranks{};
};

/// The most that each half of the keys adds up to along some ways.
struct Longest {
    std::uint64_t weight = 0;
    std::uint64_t tie_breaker = 0;

    static Longest of(Key key) { return {weight_of(key), static_cast<std::uint32_t>(key)}; }
    friend Longest operator+(Longest a, Longest b) { return {a.weight + b.weight, a.tie_breaker + b.tie_breaker}; }
    void include(Longest other) { *this = {std::max(weight, other.weight), std::max(tie_breaker, other.tie_breaker)}; }
};

/// The hubs and their labels, ready to be written.
struct HubSections {
    HubSections() = default;
    explicit HubSections(const IndexParts& parts);

    void write(const IndexParts& parts) const;

    IdVector<HubId, Hub> hubs;
    std::vector<HubArc> arcs;
    UninitializedVector<Weight> labels;
    UninitializedVector<std::uint8_t> label_arcs;
    Longest longest;
};

/// Returns the longest way up through a cell. It calls `meanwhile` while the largest sections go into the file.
Longest write_cells(const IndexParts& parts, const std::function<void()>& meanwhile);

}  // namespace osmroute
