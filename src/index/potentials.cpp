#include "index/potentials.hpp"

#include <osmroute/search/graph.hpp>

#include <algorithm>

namespace osmroute {

Potentials::Potentials(const Index& index)
    : index_(index),
      search_(index),
      down_(index, kTargetSide),
      weights_(index.vertices.size() + 1),
      by_slot_(index.summary.depth_count + 1) {}

bool Potentials::aim_at(const Seeds& targets) {
    for (const HubId hub : known_hubs_) weights_[index_.low_count() + raw(hub)] = 0;
    for (const CellId cell : known_cells_) {
        std::fill(weights_.data() + raw(index_.cells[cell].first_low),
                  weights_.data() + raw(index_.cells[next(cell)].first_low), 0);
    }
    known_hubs_.clear();
    known_cells_.clear();
    Seeds left = targets;
    down_.start(left);
    if (!left.empty()) return false;
    down_.sweep(Climb::Wants::weights);
    down_.spread(down_.hub_levels(), kNoSum, kernels_);
    if (down_.levels() == down_.hub_levels()) return true;

    const std::vector<VertexId> ancestors = down_.ancestors();
    for (std::size_t level = down_.hub_levels(); level < down_.levels(); ++level) {
        weights_[raw(index_.of_vertex[ancestors[level]])] = ~down_.weight_at(level);
    }
    sweep(cell_of(LowId{raw(index_.of_vertex[ancestors.back()])}), true);
    return true;
}

std::int64_t Potentials::weight_from(VertexId vertex) {
    const std::uint32_t number = raw(index_.of_vertex[vertex]);
    if (weights_[number] == 0) [[unlikely]] {
        number < index_.low_count() ? sweep(cell_of(LowId{number}), false)
                                    : void(of_hub(static_cast<HubId>(number - index_.low_count())));
    }
    const Weight weight = ~weights_[number];
    return weight == kUnreachable ? kNoPath : down_.base().weight + weight;
}

Weight Potentials::of_hub(HubId hub) {
    Weight& known = weights_[index_.low_count() + raw(hub)];
    if (known != 0) return ~known;
    const std::size_t shared = index_.common_ancestors(hub, down_.lowest_hub());
    const std::size_t whole = shared / kBlock * kBlock;
    const Weight* const label = index_.labels.data() + Index::label_start(index_.hubs[hub], kSourceSide);
    Weight least = kernels_.least_sum(label, down_.hub_weights(), whole);
    for (std::size_t level = whole; level < shared; ++level) {
        const Weight down = down_.hub_weights()[level];
        least = std::min(least, std::max(label[level], down) == kUnreachable ? kNoSum : label[level] + down);
    }
    // A weight too large for a label is lowered, which keeps it a bound.
    least = least == kNoSum ? kUnreachable : std::min(least, kUnreachable - 1);
    known = ~least;
    known_hubs_.push_back(hub);
    return least;
}

CellId Potentials::cell_of(LowId low) const {
    while (index_.lows[low].run_ends_cell == 0) low = LowId{index_.lows[low].above};
    return CellId{index_.lows[low].above};
}

void Potentials::sweep(CellId cell, bool holds_targets) {
    known_cells_.push_back(cell);
    Weight* const by_slot = by_slot_.data();
    std::size_t slot = 0;
    for (const HubId gate : index_.gates_of(cell)) {
        if (weights_[index_.low_count() + raw(gate)] == 0)
            prefetch(&index_.labels[Index::label_start(index_.hubs[gate], kSourceSide)]);
    }
    for (const HubId gate : index_.gates_of(cell)) by_slot[slot++] = of_hub(gate);

    // From the root down, with no branch for where one vertex's arcs end.
    std::uint32_t low = raw(index_.cells[next(cell)].first_low);
    const LowArc* const first = index_.low_arcs.data() + index_.first_arc(index_.cells[cell].first_low, kSourceSide);
    Weight* const weights = weights_.data();
    const LowVertex* const lows = index_.lows.data();
    Weight least = 0;
    for (const LowArc* arc = index_.low_arcs.data() + index_.first_arc(LowId{low}, kSourceSide); arc-- != first;) {
        const std::uint32_t is_new = arc->is_last_of_tail;
        low -= is_new;
        const Weight onward = by_slot[arc->head];
        const Weight weight = arc->weight;
        const Weight is_unreachable = ((onward + 1) | (weight + 1)) >> 31;
        least = std::min(least | -is_new, std::min(onward + weight, kUnreachable - 1 + is_unreachable));
        // In the targets' own cell, a path may also go straight down to them.
        if (holds_targets) least = std::min(least, ~weights[low]);
        weights[low] = ~least;
        by_slot[lows[low].slot] = least;
    }
}

}  // namespace osmroute
