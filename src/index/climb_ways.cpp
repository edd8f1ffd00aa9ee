#include <osmroute/search/graph.hpp>

#include <algorithm>

#include "index/climb.hpp"

// The second half of a climb: from its weights to lengths, durations and paths.
namespace osmroute {
namespace {

constexpr Sums kNoSums{kNoSum, 0, 0};

}  // namespace

VertexId Climb::vertex_at(Slot slot) const {
    if (slot < gates_.size()) return index_->vertex_of(gates_[slot]);
    if (slot >= gates_.size() + cell_levels_) return std::ranges::find(starts_, slot, &Start::slot)->vertex;
    auto run = runs_.rbegin();
    while (run->first_slot < slot) ++run;
    return index_->vertex_of(LowId{raw(run->first) + run->first_slot - slot});
}

Shortcut Climb::shortcut_of(std::uint32_t arc, Slot lower, Slot upper) const {
    return {vertex_at(side_ == kSourceSide ? lower : upper), index_->low_recipe(arc)};
}

const Climb::Way& Climb::way_to(Slot slot) {
    if (marks_.empty()) {
        marks_.resize(slot_count_);
        ways_.resize(slot_count_);
    }
    if (marks_[slot] == Mark::known) return ways_[slot];

    // Goes down the cell once to collect every arc that lies on a lightest way to the slot, then up those alone.
    struct Tight {
        std::uint32_t arc;
        Slot tail;
    };
    boost::container::small_vector<Tight, 32> tight;
    const auto want = [&](Slot wanted) {
        marks_[wanted] = Mark::wanted;
        ways_[wanted].sums = kNoSums;
        for (const Start& start : starts_) {
            if (start.slot == wanted && start.sums < ways_[wanted].sums) ways_[wanted] = {start.sums, 0, wanted};
        }
    };
    want(slot);
    const LowArc* const arcs = index_->low_arcs.data();
    const Weight* const weights = weights_.data();
    const Mark* const marks = marks_.data();
    std::size_t tail = gates_.size() - 1;
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) {
        for (std::uint32_t arc = run->end_arc, first = run->first_arc; arc-- > first;) {
            const LowArc link = arcs[arc];
            tail += link.is_last_of_tail;
            // One branch, which is rarely taken, in place of two that are hard to predict.
            if (((weights[tail] + link.weight - weights[link.head]) | (raw(marks[link.head]) ^ raw(Mark::wanted))) != 0)
                continue;
            tight.push_back({arc, static_cast<Slot>(tail)});
            prefetch(&index_->low_recipes[arc]);
            if (marks[tail] == Mark::none) want(static_cast<Slot>(tail));
        }
    }
    for (auto step = tight.rbegin(); step != tight.rend(); ++step) {
        const Slot head = arcs[step->arc].head;
        const Totals totals = osmroute::totals_of(index_->graph, index_->metric, index_->splits,
                                                  shortcut_of(step->arc, step->tail, head));
        const Sums sums =
            ways_[step->tail].sums + Sums{arcs[step->arc].weight, static_cast<std::uint32_t>(totals.length.count),
                                          static_cast<std::uint32_t>(totals.duration.count)};
        if (sums < ways_[head].sums) ways_[head] = {sums, step->arc, step->tail};
        marks_[step->tail] = Mark::known;
    }
    marks_[slot] = Mark::known;
    return ways_[slot];
}

Climb::WayToLevel Climb::best_way_to(std::size_t level) {
    if (level >= hub_levels_) return {way_to(slot_at(level)).sums, nullptr};
    const Index& index = *index_;
    WayToLevel best{kNoSums, nullptr};
    for (const Entry& entry : entries_) {
        const Hub& hub = index.hubs[entry.hub];
        if (hub.depth < level ||
            entry.weight + index.labels[Index::label_start(hub, side_) + level] != hub_weights_[level])
            continue;
        Sums sums = way_to(entry.slot).sums;
        sums.weight = hub_weights_[level];
        for (HubId at = entry.hub; index.hubs[at].depth > level;) {
            const HubArc& arc = index.arc_toward(at, side_, static_cast<Depth>(level));
            sums = sums + Sums{0, arc.length.count, arc.duration.count};
            at = arc.head;
        }
        if (sums < best.sums) best = {sums, &entry};
    }
    return best;
}

VertexId Climb::append_shortcuts(std::size_t level, std::vector<Shortcut>& shortcuts) {
    const Index& index = *index_;
    const Entry* const entry = best_way_to(level).entry;
    const std::size_t start = shortcuts.size();
    Slot slot = entry != nullptr ? entry->slot : slot_at(level);
    for (; ways_[slot].from != slot; slot = ways_[slot].from)
        shortcuts.push_back(shortcut_of(ways_[slot].arc, ways_[slot].from, slot));
    std::reverse(shortcuts.begin() + static_cast<std::ptrdiff_t>(start), shortcuts.end());
    if (entry == nullptr) return vertex_at(slot);

    HubId at = entry->hub;
    while (index.hubs[at].depth > level) {
        const HubArc& arc = index.arc_toward(at, side_, static_cast<Depth>(level));
        shortcuts.push_back({index.vertex_of(side_ == kSourceSide ? at : arc.head), arc.recipe});
        at = arc.head;
    }
    return vertex_at(slot);
}

Meeting best_meeting(Climb& up, Climb& down, std::size_t shared, Weight weight) {
    std::optional<Meeting> best;
    const auto try_levels = [&](std::size_t first, std::size_t end, const Weight* a, const Weight* b) {
        for (std::size_t i = 0; first + i < end; ++i) {
            if (a[i] + b[i] != weight || std::max(a[i], b[i]) == kUnreachable) continue;
            const Totals totals = up.totals_at(first + i) + down.totals_at(first + i);
            if (!best || totals < best->totals) best = {first + i, totals};
        }
    };
    try_levels(0, std::min({shared, up.hub_levels(), up.spread_levels()}), up.hub_weights(), down.hub_weights());
    if (shared > up.hub_levels()) try_levels(up.hub_levels(), shared, up.cell_weights(), down.cell_weights());
    return *best;
}

}  // namespace osmroute
