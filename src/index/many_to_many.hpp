#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "index/climb.hpp"

namespace osmroute {

/// Fixed targets, each climbed once, against which any number of threads measure sources.
class ManyToMany {
  public:
    /// What a source and a target add up to.
    struct Cell {
        enum class Status : std::uint8_t { reached, unreachable, ask_separately };

        Status status;
        std::int64_t length;
        std::int64_t duration;
    };

    /// One thread's scratch, and the row that it last measured.
    class Row {
      public:
        explicit Row(const ManyToMany& targets);

        /// By target. Seeds that do not lie on one way up the tree get `ask_separately`.
        std::span<const Cell> measure(Seeds source);

      private:
        struct Known {
            std::int64_t length = 0;
            std::int64_t duration = 0;
            bool is_expected = false;
            bool is_known = false;
        };

        void count_shared_levels();
        void work_out_totals();
        Cell meet_at(std::size_t place, std::size_t level);
        Cell break_tie(std::size_t place, std::size_t first_level, std::size_t last_level, Weight weight);

        const ManyToMany& many_;
        Climb climb_;
        TallyQueue queue_;
        std::vector<LevelWeight> levels_;
        std::vector<Known> totals_;          // By level.
        std::vector<std::uint32_t> shared_;  // By place.
        std::vector<BlockMinima> minima_;
        std::vector<std::uint32_t> unknown_places_;
        std::vector<Cell> cells_;
    };

    /// `source_count` says how much is worth working out ahead.
    ManyToMany(const Index& index, std::span<const Seeds> targets, std::size_t source_count);

  private:
    struct Target {
        std::uint64_t place_in_tree;
        std::uint32_t number;
        std::uint32_t shared_with_previous;
    };

    [[nodiscard]] std::size_t number_of(std::size_t place, std::size_t level) const {
        return block_starts_[place / kBlock] + level * kBlock + place % kBlock;
    }
    void climb_targets(std::span<const Seeds> targets, bool expects_many);
    /// Of the target's way down from the level.
    [[nodiscard]] Tally work_out_tally(std::size_t place, std::size_t level) const;

    const Index& index_;
    const MinPlusKernels& kernels_ = min_plus_kernels().front();
    std::size_t target_count_;
    std::vector<std::uint32_t> irregular_;
    std::vector<Target> sorted_;  // A *place* is a position in here. Neighbours in the tree are neighbours here.
    std::vector<std::size_t> block_starts_;
    UninitializedVector<Weight> weights_;
    // Few levels of a target are ever the best, so totals are worked out at first need, under the target's lock.
    mutable std::vector<Climb> climbs_;  // By number.
    mutable std::vector<std::mutex> locks_;
    RememberedTallies tallies_;  // Laid out as the weights.
};

}  // namespace osmroute
