#include "index/invariants.hpp"

#include <algorithm>

namespace osmroute {
namespace {

class IndexChecker {
  public:
    IndexChecker(const Index& index, const Require& require)
        : index_(index), graph_(index.graph), require_(require), checked_splits_(index.splits.size()) {}

    void check() {
        const std::size_t count = graph_.vertex_count();
        require_(!index_.lows.empty() && !index_.hubs.empty() && !index_.cells.empty() &&
                     index_.of_vertex.size() == count && index_.vertices.size() == count &&
                     index_.low_count() + index_.hub_count() == count &&
                     index_.low_recipes.size() == index_.low_arcs.size() &&
                     index_.label_arcs.size() == index_.labels.size() &&
                     index_.labels.size() == index_.hubs.back().first_block * kBlock &&
                     index_.low_arc_bases.size() == index_.low_count() / kLowsPerBase + 1 &&
                     index_.first_arc(static_cast<LowId>(index_.low_count()), kTargetSide) == index_.low_arcs.size() &&
                     index_.hubs.back().first_arc[kTargetSide] == index_.hub_arcs.size() &&

                     index_.hubs.back().first_arc[kSourceSide] <= index_.hub_arcs.size() &&
                     index_.cells.back().first_gate == index_.gates.size(),
                 "the index's arrays agree in size");
        for (const IndexedVertex number : index_.vertices.ids()) {
            require_(raw(index_.vertices[number]) < count && index_.of_vertex[index_.vertices[number]] == number,
                     "the index numbers each vertex once");
        }
        // From the roots down, so that the path to each vertex is at hand.
        for (std::size_t hub = index_.hub_count(); hub-- > 0;) check_hub(static_cast<HubId>(hub));
        for (std::size_t low = index_.low_count(); low-- > 0;) check_low(static_cast<LowId>(low));
    }

  private:
    struct Walked {
        VertexId head = kNo<VertexId>;
        Totals totals;
    };

    Walked walk(Shortcut shortcut) {
        if (is_split(shortcut.recipe)) {
            const std::size_t number = raw(shortcut.recipe) ^ kSplitFlag;
            require_(number < index_.splits.size(), "a shortcut's halves exist");
            if (checked_splits_[number].head != kNo<VertexId>) return checked_splits_[number];
            const Split& split = index_.splits[number];
            require_(raw(split.first) < raw(shortcut.recipe) && raw(split.second) < raw(shortcut.recipe),
                     "a shortcut's halves come before it");
            const Walked first = walk({shortcut.tail, split.first});
            require_(first.head == split.middle, "a shortcut's halves meet");
            const Walked second = walk({split.middle, split.second});
            return checked_splits_[number] = {second.head, first.totals + second.totals};
        }
        Walked walked{shortcut.tail, {}};
        for (std::uint32_t turns = raw(shortcut.recipe); turns > 1;) {
            const std::size_t arcs = graph_.out(walked.head).size();
            require_(arcs > 0 && (turns & ((1U << turn_bits(arcs)) - 1)) < arcs, "a shortcut takes turns that exist");
            const Arc& arc = take_turn(graph_.out(walked.head), turns);
            walked.totals += graph_.totals_of(std::exchange(walked.head, arc.other_end), arc, index_.metric);
        }
        return walked;
    }

    Totals check_shortcut(Side side, VertexId lower, VertexId upper, Recipe recipe, Weight weight) {
        const Walked walked = walk({side == kSourceSide ? lower : upper, recipe});
        require_(walked.head == (side == kSourceSide ? upper : lower) && walked.totals.weight == weight,
                 "a shortcut is a path between its ends, of its weight");
        return walked.totals;
    }

    void check_hub(HubId id) {
        const Hub& hub = index_.hubs[id];
        const HubId parent = hub.run > 0 ? next(id) : hub.above;
        require_(
            hub.depth <= hub_path_.size() && parent == (hub.depth == 0 ? kNo<HubId> : hub_path_[hub.depth - 1U]) &&
                (hub.run == 0 || (index_.hubs[parent].run + 1 == hub.run && index_.hubs[parent].above == hub.above)),
            "the hubs form a forest in postorder");
        require_(hub.depth < index_.summary.depth_count, "the index knows its depth");
        hub_path_.resize(hub.depth);
        hub_path_.push_back(id);
        require_(index_.hubs[next(id)].first_block - hub.first_block == 2 * blocks_for(hub.depth + 1U),
                 "a hub has its labels");
        for (const Side side : kSides) check_label(id, side);
    }

    void check_label(HubId id, Side side) {
        const Hub& hub = index_.hubs[id];
        const auto label = index_.labels.subspan(Index::label_start(hub, side), blocks_for(hub.depth + 1U) * kBlock);
        std::vector<Weight> best(label.size(), kUnreachable);
        best[hub.depth] = 0;
        require_(hub.first_arc[side] <= index_.hubs[next(id)].first_arc[side], "the index's offsets ascend");
        for (std::uint32_t number = hub.first_arc[side]; number < index_.hubs[next(id)].first_arc[side]; ++number) {
            const HubArc& arc = index_.hub_arcs[number];
            require_(raw(arc.head) < index_.hub_count() && index_.hubs[arc.head].depth < hub.depth &&
                         hub_path_[index_.hubs[arc.head].depth] == arc.head,
                     "an arc leads to an ancestor");
            const Hub& head = index_.hubs[arc.head];
            const Totals totals =
                check_shortcut(side, index_.vertex_of(id), index_.vertex_of(arc.head), arc.recipe, label[head.depth]);
            require_(totals.length.count == arc.length.count && totals.duration.count == arc.duration.count,
                     "a shortcut has its path's length and duration");
            const Weight* const onward = index_.labels.data() + Index::label_start(head, side);
            for (std::size_t level = 0; level <= head.depth; ++level)
                best[level] = std::min(best[level], label[head.depth] + onward[level]);
        }
        require_(std::ranges::equal(best, label), "a label is the best that its hub's arcs give");
        for (Depth level = 0; level < hub.depth; ++level) {
            if (label[level] == kUnreachable) continue;
            require_(hub.first_arc[side] + index_.label_arcs[Index::label_start(hub, side) + level] <
                         index_.hubs[next(id)].first_arc[side],
                     "a label's arcs exist");
            const Hub& head = index_.hubs[index_.arc_toward(id, side, level).head];
            require_(head.depth >= level &&
                         label[head.depth] + index_.labels[Index::label_start(head, side) + level] == label[level],
                     "a label's arcs start its paths");
        }
    }

    void enter_cell(CellId cell) {
        require_(
            raw(cell) + 1 < index_.cells.size() && index_.cells[cell].first_gate <= index_.cells[next(cell)].first_gate,
            "a cell exists");
        const HubId parent = index_.cells[cell].parent;
        require_(parent == kNo<HubId> || raw(parent) < index_.hub_count(), "a cell's parent exists");
        slots_.clear();
        depth_of_slot_0_ =
            (parent == kNo<HubId> ? 0 : index_.hubs[parent].depth + 1) - std::ssize(index_.gates_of(cell));
        for (const HubId gate : index_.gates_of(cell)) {
            require_(
                raw(gate) < index_.hub_count() && index_.common_ancestors(gate, parent) == index_.hubs[gate].depth + 1U,
                "a cell's gates are its ancestors");
            slots_.push_back(index_.vertex_of(gate));
        }
    }

    void check_low(LowId id) {
        const LowVertex& low = index_.lows[id];
        if (low.run == 0 && low.run_ends_cell != 0) {
            enter_cell(CellId{low.above});
            require_(low.slot == slots_.size() && index_.cells[next(CellId{low.above})].first_low == next(id),
                     "a cell's root comes after its gates and its other vertices");
        } else {
            const LowId parent = low.run > 0 ? next(id) : LowId{low.above};
            require_(raw(parent) < index_.low_count() && low.slot > 0 && low.slot <= slots_.size() &&
                         slots_[low.slot - 1U] == index_.vertex_of(parent) &&
                         (low.run == 0 ||
                          (index_.lows[parent].run + 1 == low.run && index_.lows[parent].above == low.above &&
                           index_.lows[parent].run_ends_cell == low.run_ends_cell)),
                     "a cell is a tree in postorder");
        }
        require_(depth_of_slot_0_ + low.slot < index_.summary.depth_count, "the index knows its depth");
        slots_.resize(low.slot);
        slots_.push_back(index_.vertex_of(id));
        for (const Side side : kSides) {
            const ArcNumber end = index_.first_arc(next(id), side);
            require_(index_.first_arc(id, side) < end && end <= index_.low_arcs.size(), "the index's offsets ascend");
            for (ArcNumber number = index_.first_arc(id, side); number < end; ++number) {
                const LowArc arc = index_.low_arcs[number];
                require_((arc.is_last_of_tail != 0) == (number + 1 == end), "a vertex's last arc is marked");
                require_(arc.head < low.slot || (arc.head == 0 && arc.weight == kUnreachable),
                         "an arc leads to an ancestor");
                const std::size_t group = number / kArcsPerRecipeGroup;
                const std::size_t code = index_.low_recipes[number];
                require_(code < kLongRecipeFlag ||
                             (group < index_.first_long_recipe.size() &&
                              index_.first_long_recipe[group] + (code - kLongRecipeFlag) < index_.long_recipes.size()),
                         "a long recipe exists");
                if (arc.weight != kUnreachable)
                    check_shortcut(side, slots_.back(), slots_[arc.head], index_.low_recipe(number), arc.weight);
            }
        }
    }

    const Index& index_;
    const TurnGraph& graph_;
    const Require& require_;
    std::vector<Walked> checked_splits_;
    std::vector<HubId> hub_path_;
    std::vector<VertexId> slots_;
    std::ptrdiff_t depth_of_slot_0_ = 0;
};

}  // namespace

void check_index(const Index& index, const Require& require) { IndexChecker(index, require).check(); }

}  // namespace osmroute
