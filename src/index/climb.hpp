#pragma once

#include <boost/container/small_vector.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/places.hpp"
#include "index/index.hpp"
#include "index/min_plus.hpp"

namespace osmroute {

class TallyQueue;

/// The way up the index from one side's seeds, to each of their ancestors. A *level* is an ancestor's depth.
///
/// Weights come first and cheaply. Lengths, durations and paths are worked out only for the levels that are asked for.
// NOLINTNEXTLINE(bugprone-exception-escape): moving Boost's small_vector does not really throw.
class Climb {
  public:
    /// A hub that the climb gets to without passing another.
    struct Entry {
        HubId hub;
        Weight weight;
        Slot slot;
    };

    Climb(const Index& index, Side side) : index_(&index), side_(side) {}

    /// Loads the runs above each of the vertices side by side, which is quicker than each `start` waiting for its own.
    static void prefetch_runs(const Index& index, std::span<const VertexId> vertices);

    /// Takes out of `seeds` the lowest and those that are its ancestors, which is all of them for any snapped point,
    /// and finds the runs that lead from there to the top of its cell.
    void start(Seeds& seeds);
    /// Finds the weights of the cell's levels, and the entries. Totals and paths need the ways to them too.
    enum class Wants { weights, ways };
    void sweep(Wants wants);
    /// Starts to load what `spread` will need.
    void prefetch_labels(std::size_t levels) const;
    /// Finds the weights of the first `levels`, which are hubs, through the entries below `bound`.
    void spread(std::size_t levels, Weight bound, const MinPlusKernels& kernels, std::size_t most_entries = SIZE_MAX);

    /// How many levels of hubs there are, and how many in all.
    [[nodiscard]] std::size_t hub_levels() const { return hub_levels_; }
    [[nodiscard]] std::size_t levels() const { return hub_levels_ + cell_levels_; }
    /// The levels at which the two have the same ancestor.
    [[nodiscard]] std::size_t levels_shared_with(const Climb& other) const;
    /// Sorts climbs so that the levels that two share are the fewest that any neighbours between them share.
    [[nodiscard]] std::uint64_t place_in_tree() const;

    /// `kNo` where the climb has no hubs.
    [[nodiscard]] HubId lowest_hub() const { return lowest_hub_; }
    /// By level.
    [[nodiscard]] std::vector<VertexId> ancestors() const;

    /// The lightest comes first.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] const Weight* hub_weights() const { return hub_weights_.data(); }
    [[nodiscard]] std::size_t spread_levels() const { return hub_weights_.size(); }
    [[nodiscard]] const Weight* cell_weights() const { return weights_.data() + gates_.size(); }
    [[nodiscard]] Weight weight_at(std::size_t level) const {
        return level < hub_levels_ ? hub_weights_[level] : weights_[slot_at(level)];
    }

    /// Finds the best entry to every level at once, which pays if many are asked for. All of them must be spread.
    void find_owners(const MinPlusKernels& kernels);

    /// These take a level that is reachable. The first starts to load what the second will need.
    void expect_totals_at(std::size_t level, TallyQueue& queue);
    [[nodiscard]] Totals totals_at(std::size_t level);
    /// Appends the shortcuts from the seed up to the level, and returns the seed's vertex.
    VertexId append_shortcuts(std::size_t level, std::vector<Shortcut>& shortcuts);

    /// What the weights and tallies are counted from.
    [[nodiscard]] const Totals& base() const { return base_; }
    [[nodiscard]] std::size_t visited() const { return cell_levels_ + entries_.size(); }

  private:
    /// Consecutive low vertices, each the parent of the one before.
    struct Run {
        LowId first;
        LowId last;
        Slot first_slot;
        ArcNumber first_arc;
        ArcNumber end_arc;
    };

    struct Start {
        Slot slot;
        VertexId vertex;
        Weight weight;
        Tally tally;
    };

    /// The last step to a slot: from another by an arc, or from itself at a seed.
    struct Step {
        std::uint64_t bits;

        static constexpr std::uint64_t kOneArc = 1 << 16;
        static constexpr std::uint64_t kIsExpected = std::uint64_t{1} << 63;
        [[nodiscard]] ArcNumber arc() const { return (bits & ~kIsExpected) / kOneArc; }
        [[nodiscard]] Slot from() const { return static_cast<Slot>(bits); }
    };

    [[nodiscard]] Slot slot_at(std::size_t level) const {
        return static_cast<Slot>(gates_.size() + level - hub_levels_);
    }
    void find_runs(LowId lowest);
    bool add_start(const Seed& seed);
    template <Wants W>
    void relax_arcs();
    [[nodiscard]] std::span<const LabelTerm> terms_below(Weight bound, std::size_t most_entries) const;

    [[nodiscard]] VertexId vertex_at(Slot slot) const;
    [[nodiscard]] Shortcut shortcut_of(Step step) const;
    Step best_step_to(Slot slot);

    Tally tally_by(Step step, Slot slot);
    Tally tally_at(Slot slot);
    Tally tally_through(const Entry& entry, std::size_t level);
    const Entry& best_entry_to(std::size_t level);

    const Index* index_;
    Side side_;
    Totals base_;
    HubId lowest_hub_ = kNo<HubId>;
    std::size_t hub_levels_ = 0;
    std::size_t cell_levels_ = 0;
    std::span<const HubId> gates_;
    boost::container::small_vector<Run, 12> runs_;
    boost::container::small_vector<Start, 4> starts_;  // Those that are hubs have slots after the cell's.
    std::size_t slot_count_ = 0;
    UninitializedVector<Weight> weights_;  // By slot.
    UninitializedVector<Entry> entries_;
    UninitializedVector<Weight> hub_weights_;
    UninitializedVector<Step> steps_;               // By slot.
    boost::container::small_vector<Step, 4> ties_;  // Those that weighed the same as the best to their slot so far.
    std::vector<Tally> tallies_;                    // By slot; zero if not known.
    std::vector<std::uint8_t> owners_;              // By level, as far as is known: its best entry, or `kNoOwner`.

    friend class TallyQueue;
};

/// Collects the low arcs and the labels whose tallies some climbs will need, and works out those that are not known
/// side by side, as each would wait for memory many times.
class TallyQueue {
  public:
    void clear() {
        arcs_.clear();
        labels_.clear();
    }
    void work_out();

  private:
    friend class Climb;

    struct WantedArc {
        const Climb* climb;
        Climb::Step step;
    };

    struct WantedLabel {
        HubId hub;
        Side side;
        Depth depth;
    };

    void walk_arcs();
    void load_labels();

    const Index* index_ = nullptr;
    std::vector<WantedArc> arcs_;
    std::vector<WantedLabel> labels_;
    std::vector<Shortcut> shortcuts_;
    std::vector<Tally> tallies_;
};

/// The least weight from one climb over a shared ancestor to the other, bases aside, or `kNoSum`.
/// Both must be swept; their hub weights are then good for finding the best level.
Weight meet(Climb& up, Climb& down, std::size_t shared, const MinPlusKernels& kernels);

/// Among the shared levels where the two add up to `weight`, the one with the best totals.
std::size_t best_level(Climb& up, Climb& down, std::size_t shared, Weight weight);

inline Totals totals_through(Climb& up, Climb& down, std::size_t level) {
    return up.totals_at(level) + down.totals_at(level);
}

}  // namespace osmroute
