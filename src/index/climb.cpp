#include "index/climb.hpp"

#include <osmroute/search/graph.hpp>

#include <algorithm>
#include <cstdlib>

namespace osmroute {
namespace {

constexpr std::int64_t kHalfRange = kSeedRange / 2;

void prefetch_all(const void* first, const void* end) {
    for (const char* line = static_cast<const char*>(first); line < end; line += 64) prefetch(line);
}

}  // namespace

void Climb::prefetch_runs(const Index& index, std::span<const VertexId> vertices) {
    boost::container::small_vector<LowId, 64> firsts(vertices.size());
    std::size_t count = 0;
    for (const VertexId vertex : vertices) {
        firsts[count] = LowId{raw(index.of_vertex[vertex])};
        count += raw(firsts[count]) < index.low_count() ? 1 : 0;
    }
    while (count > 0) {
        for (const LowId first : std::span(firsts.data(), std::exchange(count, 0))) {
            const LowVertex& vertex = index.lows[first];
            prefetch(&vertex + vertex.run + 1);
            firsts[count] = LowId{vertex.above};
            count += 1U - vertex.run_ends_cell;
        }
    }
}

void Climb::start(Seeds& seeds) {
    const Index& index = *index_;
    const auto lowest =
        std::ranges::min_element(seeds, {}, [&](const Seed& seed) { return index.of_vertex[seed.vertex]; });
    const std::uint32_t number = raw(index.of_vertex[lowest->vertex]);
    base_ = lowest->totals - Totals{kHalfRange, {kHalfRange}, {kHalfRange}};
    runs_.clear();
    starts_.clear();
    owners_.clear();
    if (number < index.low_count()) {
        find_runs(LowId{number});
    } else {
        lowest_hub_ = static_cast<HubId>(number - index.low_count());
        gates_ = {};
        cell_levels_ = 0;
    }
    hub_levels_ = lowest_hub_ == kNo<HubId> ? 0 : index.hubs[lowest_hub_].depth + 1U;
    slot_count_ = gates_.size() + cell_levels_;
    seeds.erase(std::remove_if(seeds.begin(), seeds.end(), [&](const Seed& seed) { return add_start(seed); }),
                seeds.end());
}

void Climb::find_runs(LowId lowest) {
    const Index& index = *index_;
    for (LowId first = lowest;;) {
        const LowVertex& vertex = index.lows[first];
        const LowId last{raw(first) + vertex.run};
        const Run run{first, last, vertex.slot, index.first_arc(first, side_), index.first_arc(next(last), side_)};
        runs_.push_back(run);
        prefetch_all(index.low_arcs.data() + run.first_arc, index.low_arcs.data() + run.end_arc);
        if (vertex.run_ends_cell != 0) {
            gates_ = index.gates_of(CellId{vertex.above});
            prefetch_all(gates_.data(), gates_.data() + gates_.size());
            lowest_hub_ = index.cells[CellId{vertex.above}].parent;
            cell_levels_ = runs_.front().first_slot + 1U - gates_.size();
            return;
        }
        first = LowId{vertex.above};
    }
}

bool Climb::add_start(const Seed& seed) {
    const Index& index = *index_;
    const Totals own = seed.totals - base_;
    const auto fits = [](std::int64_t count) { return count >= 0 && count < kSeedRange; };
    if (!fits(own.weight) || !fits(own.length.count) || !fits(own.duration.count)) return false;
    const auto add_at = [&](std::size_t slot) {
        starts_.push_back({static_cast<Slot>(slot), seed.vertex, static_cast<Weight>(own.weight), Tally::of(own)});
    };

    const std::uint32_t number = raw(index.of_vertex[seed.vertex]);
    if (number >= index.low_count()) {
        const auto hub = static_cast<HubId>(number - index.low_count());
        if (index.common_ancestors(hub, lowest_hub_) != index.hubs[hub].depth + 1U) return false;
        add_at(slot_count_++);
        return true;
    }
    for (const Run& run : runs_) {
        if (number < raw(run.first) || number > raw(run.last)) continue;
        add_at(run.first_slot - (number - raw(run.first)));
        return true;
    }
    return false;
}

// Every arc of every ancestor, reached or not: there is then no branch to mispredict.
template <Climb::Wants W>
void Climb::relax_arcs() {
    Weight* const weights = weights_.data();
    Step* const steps = steps_.data();
    for (const Run& run : runs_) {
        Step step{run.first_arc * Step::kOneArc + run.first_slot};
        for (const LowArc& arc : index_->low_arcs.subspan(run.first_arc, run.end_arc - run.first_arc)) {
            const Weight offered = weights[step.from()] + arc.weight;
            const std::size_t head = arc.head;
            const Weight known = weights[head];
            weights[head] = std::min(known, offered);
            if constexpr (W == Wants::ways) {
                // All ones if it is lighter. From a comparison, GCC would make a branch.
                const auto is_lighter = static_cast<std::uint64_t>((std::int64_t{offered} - known) >> 63);
                steps[head].bits ^= (steps[head].bits ^ step.bits) & is_lighter;
                if (offered == known) [[unlikely]] {
                    ties_.push_back(Step{step.bits});
                }
            }
            step.bits += Step::kOneArc - arc.is_last_of_tail;
        }
    }
}

void Climb::sweep(Wants wants) {
    const Index& index = *index_;
    weights_.assign(slot_count_, kUnreachable);
    Weight* const weights = weights_.data();
    for (const Start& start : starts_) weights[start.slot] = std::min(weights[start.slot], start.weight);
    if (wants == Wants::weights) {
        relax_arcs<Wants::weights>();
    } else {
        steps_.resize(slot_count_);
        tallies_.assign(slot_count_, {});
        ties_.clear();
        for (const Start& start : starts_) steps_[start.slot] = {start.slot};
        relax_arcs<Wants::ways>();
    }

    entries_.resize(gates_.size() + starts_.size());
    Entry* entry = entries_.data();
    for (std::size_t slot = 0; slot < gates_.size(); ++slot) {
        *entry = {gates_[slot], weights[slot], static_cast<Slot>(slot)};
        entry += weights[slot] < kUnreachable ? 1 : 0;
    }
    for (const Start& start : starts_) {
        if (start.slot < gates_.size() + cell_levels_) continue;
        *entry++ = {static_cast<HubId>(raw(index.of_vertex[start.vertex]) - index.low_count()), start.weight,
                    start.slot};
    }
    entries_.resize(static_cast<std::size_t>(entry - entries_.data()));
    std::uint64_t lightest = ~std::uint64_t{0};
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        prefetch(&index.hubs[entries_[i].hub]);
        lightest = std::min(lightest, std::uint64_t{entries_[i].weight} << 32 | i);
    }
    if (!entries_.empty()) std::swap(entries_.front(), entries_[static_cast<std::uint32_t>(lightest)]);
}

std::span<const LabelTerm> Climb::terms_below(Weight bound, std::size_t most_entries) const {
    thread_local UninitializedVector<LabelTerm> terms;
    if (terms.size() < entries_.size()) terms.resize(entries_.size());
    LabelTerm* term = terms.data();
    for (const Entry& entry : entries().first(std::min(entries_.size(), most_entries))) {
        const Hub& hub = index_->hubs[entry.hub];
        *term = {index_->labels.data() + Index::label_start(hub, side_),
                 static_cast<std::uint32_t>(blocks_for(hub.depth + 1U) * kBlock), entry.weight};
        term += entry.weight <= bound ? 1 : 0;
    }
    return {terms.data(), term};
}

void Climb::prefetch_labels(std::size_t levels) const {
    for (const LabelTerm term : terms_below(kNoSum, SIZE_MAX))
        prefetch_all(term.label, term.label + std::min<std::size_t>(levels, term.size));
}

void Climb::spread(std::size_t levels, Weight bound, const MinPlusKernels& kernels, std::size_t most_entries) {
    hub_weights_.resize(blocks_for(levels) * kBlock);
    kernels.merge_labels(terms_below(bound, most_entries), hub_weights_.size(), hub_weights_.data());
    std::fill(hub_weights_.data() + levels, hub_weights_.data() + hub_weights_.size(), kUnreachable);
}

std::size_t Climb::levels_shared_with(const Climb& other) const {
    if (runs_.empty() || other.runs_.empty() || runs_.back().last != other.runs_.back().last) {
        return index_->common_ancestors(lowest_hub_, other.lowest_hub_);
    }
    auto own = runs_.rbegin();
    auto others = other.runs_.rbegin();
    while (own + 1 != runs_.rend() && others + 1 != other.runs_.rend() && own[1].last == others[1].last) {
        ++own;
        ++others;
    }
    return hub_levels_ + std::min(own->first_slot, others->first_slot) + 1U - gates_.size();
}

std::uint64_t Climb::place_in_tree() const {
    // Postorder among the hubs, where a cell comes just before its parent, then among the low vertices.
    return std::uint64_t{raw(lowest_hub_)} << 32 | raw(runs_.empty() ? kNo<LowId> : runs_.front().first);
}

Weight meet(Climb& up, Climb& down, std::size_t shared, const MinPlusKernels& kernels) {
    Weight best = kNoSum;
    for (std::size_t level = up.hub_levels(); level < shared; ++level) {
        const Weight a = up.weight_at(level);
        const Weight b = down.weight_at(level);
        best = std::min(best, std::max(a, b) < kUnreachable ? a + b : kNoSum);
    }
    const std::size_t hubs = std::min(shared, up.hub_levels());
    const auto through_hubs = [&](std::size_t levels, std::size_t most_entries) {
        // An entry cannot help if it and the other side's lightest weigh more than the best so far.
        up.spread(levels, levels == 0 ? 0 : best - down.entries().front().weight, kernels, most_entries);
        down.spread(levels, levels == 0 ? 0 : best - up.entries().front().weight, kernels, most_entries);
        best = std::min(best, kernels.least_sum(up.hub_weights(), down.hub_weights(), blocks_for(levels) * kBlock));
    };
    if (up.entries().empty() || down.entries().empty() ||
        up.entries().front().weight + down.entries().front().weight > best) {
        through_hubs(0, 0);
        return best;
    }
    // Near points share many levels, and few of their entries matter. A first try with one each shows which.
    if (2 * hubs > up.hub_levels() && best == kNoSum) through_hubs(hubs, 1);
    through_hubs(hubs, SIZE_MAX);
    return best;
}

}  // namespace osmroute
