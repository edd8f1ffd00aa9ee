#include <osmroute/search/graph.hpp>

#include <algorithm>
#include <atomic>

#include "index/climb.hpp"

// The second half of a climb: from its weights to paths, lengths and durations. Those two need a walk through the
// graph, so they are worked out only when asked for or to break a tie.
namespace osmroute {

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

Shortcut Climb::shortcut_of(std::uint32_t arc, Slot lower, Slot upper) const {
    return {vertex_at(side_ == kSourceSide ? lower : upper), index_->low_recipe(arc)};
}

void Climb::find_way_to(Slot slot) {
    if (marks_.empty()) {
        marks_.resize(slot_count_);
        ways_.resize(slot_count_);
    }
    if (marks_[slot] == Mark::known) return;

    // Goes down the cell once to collect every arc that lies on a lightest way to the slot, then up those alone.
    constexpr Slot kNoSlot = 0xFFFF;
    struct Tight {
        std::uint32_t arc;
        Slot tail;
    };
    boost::container::small_vector<Tight, 32> tight;
    const auto want = [&](Slot wanted) {
        marks_[wanted] = Mark::wanted;
        Way& way = ways_[wanted] = {{}, 0, kNoSlot, false};
        for (const Start& start : starts_) {
            if (start.slot != wanted || start.sums.weight != weights_[wanted]) continue;
            if (way.from == kNoSlot || start.sums < way.sums) way = {start.sums, 0, wanted, true};
        }
    };
    want(slot);
    const LowArc* const arcs = index_->low_arcs.data();
    const Weight* const weights = weights_.data();
    const Mark* const marks = marks_.data();
    std::size_t tail = gates_.size() - 1;
    for (std::size_t run = runs_.size(); run-- > 0;) {
        for (std::uint32_t arc = runs_[run].end_arc, first = runs_[run].first_arc; arc-- > first;) {
            const LowArc link = arcs[arc];
            tail += link.is_last_of_tail;
            // One branch, which is rarely taken, in place of two that are hard to predict.
            if (((weights[tail] + link.weight - weights[link.head]) | (raw(marks[link.head]) ^ raw(Mark::wanted))) != 0)
                continue;
            tight.push_back({arc, static_cast<Slot>(tail)});
            prefetch(&index_->low_recipes[arc]);
            prefetch(index_->walked_arcs.data() + arc);
            if (marks[tail] == Mark::none) want(static_cast<Slot>(tail));
        }
    }
    for (; !tight.empty(); tight.pop_back()) {
        const Tight step = tight.back();
        marks_[step.tail] = Mark::known;
        Way& way = ways_[arcs[step.arc].head];
        if (way.from == kNoSlot ||
            sums_by(step.arc, step.tail) < (way.has_sums ? way.sums : sums_by(way.arc, way.from))) {
            way = {{}, step.arc, step.tail, false};
        }
    }
    marks_[slot] = Mark::known;
}

Sums Climb::sums_by(std::uint32_t arc, Slot from) {
    const LowArc link = index_->low_arcs[arc];
    const std::atomic_ref remembered(index_->walked_arcs[arc]);
    std::uint64_t packed = remembered.load(std::memory_order_relaxed);
    if (packed == 0) {
        const Totals totals =
            osmroute::totals_of(index_->graph, index_->metric, index_->splits, shortcut_of(arc, from, link.head));
        packed =
            static_cast<std::uint64_t>(totals.length.count) << 32 | static_cast<std::uint32_t>(totals.duration.count);
        remembered.store(packed, std::memory_order_relaxed);
    }
    return sums_at(from) +
           Sums{link.weight, static_cast<std::uint32_t>(packed >> 32), static_cast<std::uint32_t>(packed)};
}

Sums Climb::sums_at(Slot slot) {
    find_way_to(slot);
    Way& way = ways_[slot];
    if (!std::exchange(way.has_sums, true)) way.sums = sums_by(way.arc, way.from);
    return way.sums;
}

Sums Climb::sums_through(const Entry& entry, std::size_t level) {
    find_way_to(entry.slot);
    Sums sums{hub_weights_[level] - entry.weight};
    for (HubId at = entry.hub; index_->hubs[at].depth > level;) {
        const HubArc& arc = index_->arc_toward(at, side_, static_cast<Depth>(level));
        sums = sums + Sums{0, arc.length.count, arc.duration.count};
        at = arc.head;
    }
    return sums + sums_at(entry.slot);
}

const Climb::Entry& Climb::best_entry_to(std::size_t level) {
    const Entry* best = nullptr;
    for (const Entry& entry : entries_) {
        const Hub& hub = index_->hubs[entry.hub];
        if (hub.depth < level ||
            entry.weight + index_->labels[Index::label_start(hub, side_) + level] != hub_weights_[level])
            continue;
        prefetch(&index_->label_arcs[Index::label_start(hub, side_) + level]);
        if (best == nullptr || sums_through(entry, level) < sums_through(*best, level)) best = &entry;
    }
    return *best;
}

VertexId Climb::append_shortcuts(std::size_t level, std::vector<Shortcut>& shortcuts) {
    const Index& index = *index_;
    const Entry* const entry = level < hub_levels_ ? &best_entry_to(level) : nullptr;
    Slot slot = entry != nullptr ? entry->slot : slot_at(level);
    find_way_to(slot);
    const auto start = std::ssize(shortcuts);
    for (; ways_[slot].from != slot; slot = ways_[slot].from)
        shortcuts.push_back(shortcut_of(ways_[slot].arc, ways_[slot].from, slot));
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
