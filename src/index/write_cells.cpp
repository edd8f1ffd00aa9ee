#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "base/discard.hpp"
#include "base/parallel.hpp"
#include "index/index_parts.hpp"

namespace osmroute {
namespace {

/// Each cell is shaped, and later filled, on its own. Only the numbering in between takes them in order.
class CellWriter {
  public:
    explicit CellWriter(const IndexParts& parts) : parts_(parts), tree_(parts.tree), hierarchy_(parts.hierarchy) {
        for (const Rank rank : parts_.low_ranks) {
            const Rank parent = tree_.parents[rank];
            if (parent == kNo<Rank> || parts_.is_hub(parent)) drafts_.push_back({rank});
        }
        lows_.resize(parts.low_ranks.size() + 1);
        lows_.back() = {};
    }

    Longest write(const std::function<void()>& meanwhile) {
        for_each_in_parallel<CellId>(
            drafts_.size(), [&](CellId cell) { shape(cell); }, 1);
        number_arcs();
        for_each_in_parallel<CellId>(
            drafts_.size(),
            [&](CellId cell) {
                Draft& draft = drafts_[cell];
                for (const Side side : kSides) fill(draft, side);
                auto* const keys = parts_.customization.keys.data();
                discard(std::span(keys + hierarchy_.first_link[tree_.first_below(draft.root)],
                                  keys + hierarchy_.first_link[next(draft.root)]));
            },
            1);
        MapWriter& writer = parts_.writer;
        const auto write_arcs = [&] {
            writer.add(section::kLowVertices.of(parts_.owner), std::exchange(lows_, {}));
            writer.add(section::kLowArcBases.of(parts_.owner), arc_bases_);
            writer.add(section::kLowArcs.of(parts_.owner), std::exchange(arcs_, {}));
        };
        tbb::parallel_invoke(write_arcs, [&] {
            number_long_recipes();
            meanwhile();
        });
        writer.add(section::kLowRecipes.of(parts_.owner), recipes_);
        writer.add(section::kFirstLongRecipe.of(parts_.owner), first_long_);
        writer.add(section::kLongRecipes.of(parts_.owner), long_recipes_);
        return write_cells_and_gates();
    }

  private:
    /// An arc whose recipe does not fit 16 bits.
    struct LongArc {
        ArcNumber arc;
        LinkNumber link;
        Rank lower;
    };

    struct Draft {
        Rank root;
        std::vector<Rank> gates{};
        std::array<std::vector<LongArc>, 2> long_arcs{};
        Longest longest{};
    };

    LowVertex& low(Rank rank) { return lows_[raw(parts_.numbers[rank])]; }

    /// Until the arcs are numbered, a vertex's `first_arc` is how many it has.
    void shape(CellId cell) {
        Draft& draft = drafts_[cell];
        const Rank root = draft.root;
        std::vector<Rank> by_depth(tree_.depths[root] + 1U, kNo<Rank>);
        for (LinkNumber link = hierarchy_.first_link[tree_.first_below(root)]; link < hierarchy_.first_link[next(root)];
             ++link) {
            by_depth[std::min(hierarchy_.upper_depths[link], tree_.depths[root])] = hierarchy_.uppers[link];
        }
        std::copy_if(by_depth.rbegin() + 1, by_depth.rend(), std::back_inserter(draft.gates),
                     [](Rank gate) { return gate != kNo<Rank>; });

        for (std::uint32_t number = raw(root) + 1; number-- > raw(tree_.first_below(root));) {
            const Rank rank{number};
            const Rank parent = tree_.parents[rank];
            LowVertex& own = low(rank);
            if (rank == root) {
                own = {{}, raw(cell), 0, 0, 1};
            } else if (parent == next(rank)) {
                own = low(parent);
                ++own.run;
            } else {
                own = {{}, raw(parts_.numbers[parent]), 0, 0, 0};
            }
            own.slot = static_cast<Slot>(draft.gates.size() + tree_.depths[rank] - tree_.depths[root]);
            std::array<std::uint32_t, 2> counts{};
            for (LinkNumber link = hierarchy_.first_link[rank]; link < hierarchy_.first_link[next(rank)]; ++link) {
                for (const Side side : kSides) counts[side] += parts_.customization.survives(link, side) ? 1 : 0;
            }
            own.first_arc = {std::max(counts[0], 1U), std::max(counts[1], 1U)};
        }
    }

    void number_arcs() {
        arc_bases_.resize((lows_.size() - 1) / kLowsPerBase + 1);
        ArcNumber arcs = 0;
        for (const Side side : kSides) {
            for (std::size_t number = 0; number < lows_.size(); ++number) {
                ArcNumber& base = arc_bases_[number / kLowsPerBase][side];
                if (number % kLowsPerBase == 0) base = arcs;
                arcs += std::exchange(lows_[number].first_arc[side], static_cast<std::uint32_t>(arcs - base));
            }
        }
        arcs_.resize(arcs);
        recipes_.resize(arcs);
    }

    void fill(Draft& draft, Side side) {
        const Rank root = draft.root;
        const Rank first = tree_.first_below(root);
        std::vector<Slot> gate_slots(tree_.depths[root]);
        for (std::size_t slot = 0; slot < draft.gates.size(); ++slot)
            gate_slots[tree_.depths[draft.gates[slot]]] = static_cast<Slot>(slot);
        std::vector<Longest> longest_to(tree_.subtree_sizes[root] + 1);
        ArcNumber arc = arc_bases_[raw(parts_.numbers[first]) / kLowsPerBase][side] + low(first).first_arc[side];
        for (const Rank rank : IdRange(first, next(root))) {
            const ArcNumber start = arc;
            parts_.for_each_survivor(rank, side, [&](LinkNumber link) {
                const Rank head = hierarchy_.uppers[link];
                const Depth depth = hierarchy_.upper_depths[link];
                const Key key = parts_.customization.keys[link][side];
                const std::uint32_t recipe = raw(parts_.recipes.short_recipe(link, side));
                if (recipe >= kLongRecipeFlag) draft.long_arcs[side].push_back({arc, link, rank});
                recipes_[arc] = static_cast<std::uint16_t>(recipe);
                const std::size_t slot =
                    head > root ? gate_slots[depth] : draft.gates.size() + depth - tree_.depths[root];
                arcs_[arc++] = {weight_of(key), static_cast<Slot>(slot), 0};
                longest_to[raw(std::min(head, next(root))) - raw(first)].include(longest_to[raw(rank) - raw(first)] +
                                                                                 Longest::of(key));
            });
            if (arc == start) {
                recipes_[arc] = 1;
                arcs_[arc++] = {kUnreachable, 0, 0};
            }
            arcs_[arc - 1].is_last_of_tail = 1;
        }
        for (const Longest& way : longest_to) draft.longest.include(way);
    }

    void number_long_recipes() {
        const auto start_groups_to = [&](ArcNumber arc) {
            first_long_.resize(arc / kArcsPerRecipeGroup + 1,
                               checked_id<std::uint32_t>(long_recipes_.size(), "shortcuts"));
        };
        for (const Side side : kSides) {
            for (const Draft& draft : drafts_) {
                for (const LongArc& arc : draft.long_arcs[side]) {
                    start_groups_to(arc.arc);
                    recipes_[arc.arc] =
                        static_cast<std::uint16_t>(kLongRecipeFlag | (long_recipes_.size() - first_long_.back()));
                    long_recipes_.push_back(parts_.recipes.recipe(arc.lower, arc.link, side));
                }
            }
        }
        start_groups_to(recipes_.size());
    }

    Longest write_cells_and_gates() {
        std::vector<Cell> cells;
        std::vector<HubId> gates;
        Longest longest;
        for (const Draft& draft : drafts_) {
            cells.push_back({LowId{raw(parts_.numbers[tree_.first_below(draft.root)])},
                             static_cast<std::uint32_t>(gates.size()), parts_.hub_id(tree_.parents[draft.root])});
            for (const Rank gate : draft.gates) gates.push_back(parts_.hub_id(gate));
            longest.include(draft.longest);
        }
        cells.push_back({static_cast<LowId>(parts_.low_ranks.size()), checked_id<std::uint32_t>(gates.size(), "gates"),
                         kNo<HubId>});
        parts_.writer.add(section::kCells.of(parts_.owner), cells);
        parts_.writer.add(section::kGates.of(parts_.owner), gates);
        return longest;
    }

    const IndexParts& parts_;
    const EliminationTree& tree_;
    const Hierarchy& hierarchy_;
    IdVector<CellId, Draft> drafts_;
    UninitializedVector<LowVertex> lows_;
    std::vector<std::array<ArcNumber, 2>> arc_bases_;
    UninitializedVector<LowArc> arcs_;
    UninitializedVector<std::uint16_t> recipes_;
    std::vector<std::uint32_t> first_long_;
    std::vector<Recipe> long_recipes_;
};

}  // namespace

Longest write_cells(const IndexParts& parts, const std::function<void()>& meanwhile) {
    return CellWriter(parts).write(meanwhile);
}

}  // namespace osmroute
