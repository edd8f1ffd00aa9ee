#include "index/one_to_all.hpp"

#include <algorithm>

namespace osmroute {

OneToAll::OneToAll(const Index& index, Side side)
    : index_(index),
      other_side_(side == kSourceSide ? kTargetSide : kSourceSide),
      climb_(index, side),
      weights_(index.vertices.size() + 1),
      by_slot_(index.summary.depth_count + 1) {}

bool OneToAll::start(const Seeds& seeds) {
    for (const HubId hub : known_hubs_) weights_[raw(index_.number_of(hub))] = 0;
    for (const CellId cell : known_cells_) {
        std::fill(weights_.data() + raw(index_.cells[cell].first_low),
                  weights_.data() + raw(index_.cells[next(cell)].first_low), 0);
    }
    known_hubs_.clear();
    known_cells_.clear();
    Seeds left = seeds;
    climb_.start(left);
    if (!left.empty()) return false;
    climb_.sweep(Climb::Wants::weights);
    climb_.spread(climb_.hub_levels(), kNoSum, kernels_);
    if (climb_.levels() == climb_.hub_levels()) return true;

    const std::vector<VertexId> ancestors = climb_.ancestors();
    const CellId cell = known_cells_.emplace_back(index_.cell_of(LowId{raw(index_.of_vertex[ancestors.back()])}));
    for (std::size_t level = climb_.hub_levels(); level < climb_.levels(); ++level)
        weights_[raw(index_.of_vertex[ancestors[level]])] = ~climb_.weight_at(level);
    sweep(cell, true);
    return true;
}

void OneToAll::work_out(IndexedVertex vertex) {
    if (raw(vertex) < index_.low_count())
        return sweep(known_cells_.emplace_back(index_.cell_of(LowId{raw(vertex)})), false);
    const auto hub = static_cast<HubId>(raw(vertex) - index_.low_count());
    work_out(hub, index_.common_ancestors(hub, climb_.lowest_hub()));
}

void OneToAll::work_out(HubId hub, std::size_t shared) {
    known_hubs_.push_back(hub);
    const std::size_t whole = shared / kBlock * kBlock;
    const Weight* const label = index_.labels.data() + Index::label_start(index_.hubs[hub], other_side_);
    Weight least = kernels_.least_sum(label, climb_.hub_weights(), whole);
    for (std::size_t level = whole; level < shared; ++level) {
        const Weight own = climb_.hub_weights()[level];
        least = std::min(least, std::max(label[level], own) == kUnreachable ? kNoSum : label[level] + own);
    }
    weights_[raw(index_.number_of(hub))] = ~(least == kNoSum ? kUnreachable : std::min(least, kUnreachable - 1));
}

// The gates are all ancestors of the cell's parent, so one look at the tree serves for all.
void OneToAll::work_out_gates(CellId cell) {
    const std::size_t with_parent = index_.common_ancestors(index_.cells[cell].parent, climb_.lowest_hub());
    const auto shared_with = [&](HubId gate) {
        return std::min<std::size_t>(with_parent, index_.hubs[gate].depth + 1U);
    };
    for (const HubId gate : index_.gates_of(cell)) {
        if (knows(index_.number_of(gate))) continue;
        const Weight* const label = index_.labels.data() + Index::label_start(index_.hubs[gate], other_side_);
        for (std::size_t level = 0; level < shared_with(gate); level += kBlock) prefetch(label + level);
    }
    for (const HubId gate : index_.gates_of(cell)) {
        if (!knows(index_.number_of(gate))) work_out(gate, shared_with(gate));
    }
}

void OneToAll::sweep(CellId cell, bool holds_seeds) {
    work_out_gates(cell);
    Weight* const by_slot = by_slot_.data();
    std::ranges::transform(index_.gates_of(cell), by_slot,
                           [&](HubId gate) { return weight_of(index_.number_of(gate)); });

    // From the root down, with no branch for where one vertex's arcs end.
    std::size_t low = raw(index_.cells[next(cell)].first_low);
    const LowArc* const first = index_.low_arcs.data() + index_.first_arc(index_.cells[cell].first_low, other_side_);
    const LowArc* arc = index_.low_arcs.data() + index_.first_arc(static_cast<LowId>(low), other_side_);
    Weight* const weights = weights_.data();
    const LowVertex* const lows = index_.lows.data();
    for (Weight least = 0; arc-- != first;) {
        const std::uint32_t is_new = arc->is_last_of_tail;
        low -= is_new;
        const Weight onward = by_slot[arc->head];
        const Weight weight = arc->weight;
        const Weight is_unreachable = ((onward + 1) | (weight + 1)) >> 31;
        least = std::min(least | -is_new, std::min(onward + weight, kUnreachable - 1 + is_unreachable));
        // In the seeds' own cell, a path may also go straight down to them.
        if (holds_seeds) least = std::min(least, ~weights[low]);
        weights[low] = ~least;
        by_slot[lows[low].slot] = least;
    }
}

}  // namespace osmroute
