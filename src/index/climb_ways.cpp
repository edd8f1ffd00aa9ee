#include <osmroute/search/graph.hpp>

#include <algorithm>

#include "index/climb.hpp"

// The second half of a climb: from its weights to paths, lengths and durations. Those two need a walk through the
// graph, so they are worked out only when asked for or to break a tie.
namespace osmroute {
namespace {

constexpr std::uint8_t kNoOwner = 255;

}  // namespace

VertexId Climb::vertex_at(Slot slot) const {
    if (slot < gates_.size()) return index_->vertex_of(gates_[slot]);
    if (slot >= gates_.size() + cell_levels_) return std::ranges::find(starts_, slot, &Start::slot)->vertex;
    auto run = runs_.rbegin();
    while (run->first_slot < slot) ++run;
    return index_->vertex_of(LowId{raw(run->first) + run->first_slot - slot});
}

std::vector<VertexId> Climb::ancestors() const {
    std::vector<VertexId> vertices(levels());
    for (HubId hub = lowest_hub_; hub != kNo<HubId>;
         hub = index_->hubs[hub].run > 0 ? next(hub) : index_->hubs[hub].above) {
        vertices[index_->hubs[hub].depth] = index_->vertex_of(hub);
    }
    for (std::size_t level = hub_levels_; level < levels(); ++level) vertices[level] = vertex_at(slot_at(level));
    return vertices;
}

Shortcut Climb::shortcut_of(Step step) const {
    const Slot upper = index_->low_arcs[step.arc()].head;
    return {vertex_at(side_ == kSourceSide ? step.from() : upper), index_->low_recipe(step.arc())};
}

Climb::Step Climb::best_step_to(Slot slot) {
    for (Step& tie : ties_) {
        const LowArc arc = index_->low_arcs[tie.arc()];
        if (arc.head != slot || weights_[tie.from()] + arc.weight != weights_[slot]) continue;
        if (tally_by(tie, slot) < tally_by(steps_[slot], slot)) steps_[slot] = tie;
    }
    return steps_[slot];
}

Tally Climb::tally_by(Step step, Slot slot) {
    if (step.from() == slot) {
        Tally least{~std::uint64_t{0}};
        for (const Start& start : starts_) {
            if (start.slot == slot && start.weight == weights_[slot]) least = std::min(least, start.tally);
        }
        return least;
    }
    const Tally own = index_->arc_tallies.find_or(step.arc(), [&] {
        const Shortcut shortcut = shortcut_of(step);
        Tally walked{};
        tally_all(index_->graph, index_->splits, {&shortcut, 1}, {&walked, 1});
        return walked;
    });
    return tally_at(step.from()) + own;
}

Tally Climb::tally_at(Slot slot) {
    if (tallies_[slot].bits == 0) tallies_[slot] = tally_by(best_step_to(slot), slot);
    return tallies_[slot];
}

Tally Climb::tally_through(const Entry& entry, std::size_t level) {
    return index_->tally_toward(entry.hub, side_, static_cast<Depth>(level)) + tally_at(entry.slot);
}

Totals Climb::totals_at(std::size_t level) {
    const Tally tally = level < hub_levels_ ? tally_through(best_entry_to(level), level) : tally_at(slot_at(level));
    return base_ + Totals{weight_at(level), tally.length(), tally.duration()};
}

const Climb::Entry& Climb::best_entry_to(std::size_t level) {
    if (level < owners_.size() && owners_[level] != kNoOwner) return entries_[owners_[level]];
    const Entry* best = nullptr;
    for (const Entry& entry : entries_) {
        const Hub& hub = index_->hubs[entry.hub];
        if (hub.depth < level ||
            entry.weight + index_->labels[Index::label_start(hub, side_) + level] != hub_weights_[level])
            continue;
        if (best == nullptr || tally_through(entry, level) < tally_through(*best, level)) best = &entry;
    }
    return *best;
}

void Climb::expect_totals_at(std::size_t level, TallyQueue& queue) {
    queue.index_ = index_;
    Slot slot = slot_at(level);
    if (level < hub_levels_) {
        const Entry& entry = best_entry_to(level);
        if (level >= owners_.size()) owners_.resize(level + 1, kNoOwner);
        owners_[level] = static_cast<std::uint8_t>(std::min<std::ptrdiff_t>(&entry - entries_.data(), kNoOwner));
        index_->label_tallies.prefetch(Index::label_start(index_->hubs[entry.hub], side_) + level);
        queue.labels_.push_back({entry.hub, side_, static_cast<Depth>(level)});
        slot = entry.slot;
    }
    // The ways to many levels share steps, each of which is asked for once.
    for (; steps_[slot].from() != slot && (steps_[slot].bits & Step::kIsExpected) == 0; slot = steps_[slot].from()) {
        steps_[slot].bits |= Step::kIsExpected;
        index_->arc_tallies.prefetch(steps_[slot].arc());
        queue.arcs_.push_back({this, steps_[slot]});
    }
}

void Climb::find_owners(const MinPlusKernels& kernels) {
    thread_local UninitializedVector<std::uint32_t> codes;
    codes.resize(hub_weights_.size());
    kernels.find_owners(terms_below(kNoSum, SIZE_MAX), hub_weights_.data(), codes.size(), codes.data());
    owners_.resize(codes.size());
    std::ranges::transform(codes, owners_.begin(), [](std::uint32_t code) {
        return static_cast<std::uint8_t>(std::min<std::uint32_t>(code - kOneOwner, kNoOwner));
    });
}

VertexId Climb::append_shortcuts(std::size_t level, std::vector<Shortcut>& shortcuts) {
    const Index& index = *index_;
    const Entry* const entry = level < hub_levels_ ? &best_entry_to(level) : nullptr;
    if (entry != nullptr) prefetch(&index.label_arcs[Index::label_start(index.hubs[entry->hub], side_) + level]);
    Slot slot = entry != nullptr ? entry->slot : slot_at(level);
    const auto start = std::ssize(shortcuts);
    for (Step step{}; (step = best_step_to(slot)).from() != slot; slot = step.from())
        shortcuts.push_back(shortcut_of(step));
    std::reverse(shortcuts.begin() + start, shortcuts.end());
    if (entry == nullptr) return vertex_at(slot);

    for (HubId at = entry->hub; index.hubs[at].depth > level;) {
        const HubArc& arc = index.arc_toward(at, side_, static_cast<Depth>(level));
        shortcuts.push_back({index.vertex_of(side_ == kSourceSide ? at : arc.head), arc.recipe});
        at = arc.head;
    }
    return vertex_at(slot);
}

std::size_t best_level(Climb& up, Climb& down, std::size_t shared, Weight weight) {
    std::size_t best = shared;
    const auto try_levels = [&](std::size_t first, std::size_t end, const Weight* a, const Weight* b) {
        for (std::size_t i = 0; first + i < end; ++i) {
            if (a[i] + b[i] != weight || std::max(a[i], b[i]) == kUnreachable) continue;
            if (best == shared || totals_through(up, down, first + i) < totals_through(up, down, best))
                best = first + i;
        }
    };
    try_levels(0, std::min({shared, up.hub_levels(), up.spread_levels()}), up.hub_weights(), down.hub_weights());
    if (shared > up.hub_levels()) try_levels(up.hub_levels(), shared, up.cell_weights(), down.cell_weights());
    return best;
}

}  // namespace osmroute
