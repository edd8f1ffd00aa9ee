#include <algorithm>

#include "index/index_parts.hpp"

namespace osmroute {
namespace {

class CellWriter {
  public:
    explicit CellWriter(const IndexParts& parts)
        : parts_(parts), tree_(parts.tree), lows_(parts.low_ranks.size() + 1), slots_(tree_.depth_count) {}

    std::uint64_t write() {
        std::size_t links = 0;
        for (const Rank rank : parts_.low_ranks) {
            const Rank parent = tree_.parents[rank];
            if (parent == kNo<Rank> || parts_.is_hub(parent)) add_cell(rank);
            links += parts_.hierarchy.upper[rank].size() + 1;
        }
        cells_.push_back({static_cast<LowId>(parts_.low_ranks.size()),
                          checked_id<std::uint32_t>(gates_.size(), "gates"), kNo<HubId>});
        arcs_.reserve(2 * links);
        recipes_.reserve(2 * links);
        for (const Side side : kSides) {
            for (const CellId cell : roots_.ids()) add_arcs(cell, side);
            lows_.back().first_arc[side] = checked_id<std::uint32_t>(arcs_.size(), "shortcuts");
        }
        MapWriter& writer = parts_.writer;
        writer.add(section::kLowVertices.of(parts_.owner), lows_);
        writer.add(section::kLowArcs.of(parts_.owner), arcs_);
        writer.add(section::kLowRecipes.of(parts_.owner), recipes_);
        writer.add(section::kFirstLongRecipe.of(parts_.owner), first_long_recipe_);
        writer.add(section::kLongRecipes.of(parts_.owner), long_recipes_);
        writer.add(section::kCells.of(parts_.owner), cells_);
        writer.add(section::kGates.of(parts_.owner), gates_);
        return heaviest_climb_;
    }

  private:
    LowVertex& low(Rank rank) { return lows_[LowId{raw(parts_.numbers[rank])}]; }

    void add_cell(Rank root) {
        const auto cell = static_cast<std::uint32_t>(cells_.size());
        roots_.push_back(root);
        cells_.push_back({LowId{raw(parts_.numbers[tree_.first_below(root)])},
                          static_cast<std::uint32_t>(gates_.size()), parts_.hub_id(tree_.parents[root])});

        std::vector<Rank> gates;
        const Hierarchy& hierarchy = parts_.hierarchy;
        last_gated_.resize(tree_.depth_count, kNo<Rank>);
        for (std::uint32_t link = hierarchy.upper.first[raw(tree_.first_below(root))];
             link < hierarchy.upper.first[raw(root) + 1]; ++link) {
            const Depth depth = hierarchy.upper_depths[link];
            if (depth >= tree_.depths[root] || (parts_.customization.survivors[link] & 3) == 0) continue;
            if (std::exchange(last_gated_[depth], root) != root) gates.push_back(hierarchy.upper.items[link]);
        }
        std::ranges::sort(gates);
        for (const Rank gate : gates) gates_.push_back(parts_.hub_id(gate));

        for (std::uint32_t number = raw(root) + 1; number-- > raw(tree_.first_below(root));) {
            const Rank rank{number};
            const Rank parent = tree_.parents[rank];
            LowVertex& own = low(rank);
            if (rank == root) {
                own = {{}, cell, 0, 0, 1};
            } else if (parent == next(rank)) {
                own = low(parent);
                ++own.run;
            } else {
                own = {{}, raw(parts_.numbers[parent]), 0, 0, 0};
            }
            own.slot = static_cast<Slot>(gates.size() + tree_.depths[rank] - tree_.depths[root]);
        }
    }

    void add_arcs(CellId cell, Side side) {
        const Rank root = roots_[cell];
        const Rank first = tree_.first_below(root);
        Slot gate_count = 0;
        for (std::uint32_t gate = cells_[cell].first_gate; gate < cells_[next(cell)].first_gate; ++gate) {
            slots_[tree_.depths[parts_.hub_ranks[gates_[gate]]]] = gate_count++;
        }
        heaviest_to_.assign(tree_.subtree_sizes[root], 0);
        for (const Rank rank : IdRange(first, next(root))) {
            low(rank).first_arc[side] = static_cast<std::uint32_t>(arcs_.size());
            parts_.for_each_survivor(rank, side, [&](std::uint32_t link) {
                const Rank head = parts_.hierarchy.upper.items[link];
                const Depth depth = parts_.hierarchy.upper_depths[link];
                const Weight weight = weight_of(parts_.customization.keys[link][side]);
                add_arc(weight,
                        head > root ? slots_[depth] : static_cast<Slot>(gate_count + depth - tree_.depths[root]),
                        parts_.recipes.recipe(rank, link, side));
                const std::uint64_t climbed = heaviest_to_[raw(rank) - raw(first)] + weight;
                heaviest_climb_ = std::max(heaviest_climb_, climbed);
                if (head <= root)
                    heaviest_to_[raw(head) - raw(first)] = std::max(heaviest_to_[raw(head) - raw(first)], climbed);
            });
            if (arcs_.size() == low(rank).first_arc[side]) add_arc(kUnreachable, 0, Recipe{1});
            arcs_.back().is_last_of_tail = 1;
        }
    }

    void add_arc(Weight weight, Slot head, Recipe recipe) {
        if (arcs_.size() % kArcsPerRecipeGroup == 0)
            first_long_recipe_.push_back(static_cast<std::uint32_t>(long_recipes_.size()));
        arcs_.push_back({weight, head, 0});
        if (raw(recipe) < kLongRecipeFlag) return recipes_.push_back(static_cast<std::uint16_t>(recipe));
        recipes_.push_back(
            static_cast<std::uint16_t>(kLongRecipeFlag | (long_recipes_.size() - first_long_recipe_.back())));
        long_recipes_.push_back(recipe);
    }

    const IndexParts& parts_;
    const EliminationTree& tree_;
    IdVector<LowId, LowVertex> lows_;
    IdVector<CellId, Cell> cells_;
    IdVector<CellId, Rank> roots_;
    std::vector<HubId> gates_;
    std::vector<LowArc> arcs_;
    std::vector<std::uint16_t> recipes_;
    std::vector<std::uint32_t> first_long_recipe_;
    std::vector<Recipe> long_recipes_;
    std::vector<Slot> slots_;       // Of the current cell's gates, by depth.
    std::vector<Rank> last_gated_;  // By depth, the root of the last cell that had a gate there.
    std::vector<std::uint64_t> heaviest_to_;
    std::uint64_t heaviest_climb_ = 0;
};

}  // namespace

std::uint64_t write_cells(const IndexParts& parts) { return CellWriter(parts).write(); }

}  // namespace osmroute
