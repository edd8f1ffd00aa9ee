#pragma once

#include <vector>

#include "graph/path_finder.hpp"
#include "index/climb.hpp"

namespace osmroute {

/// Answers from the index: both sides climb, and meet at the best ancestor that they share.
class IndexSearch final : public PathFinder {
  public:
    explicit IndexSearch(const Index& index, const MinPlusKernels& kernels = min_plus_kernels().front())
        : index_(index), kernels_(kernels), up_(index, kSourceSide), down_(index, kTargetSide) {}

    std::vector<VertexId> find(const Seeds& sources, const Seeds& targets) override;
    std::optional<Totals> measure(const Seeds& sources, const Seeds& targets) override;
    void measure_all(std::span<const SeedPair> pairs, std::span<std::optional<Totals>> totals) override;
    std::optional<std::int64_t> weigh(const Seeds& sources, const Seeds& targets) override;

    struct Detour {
        VertexId via;
        Weight extra;
    };

    /// The shared ancestors of two vertices that some path passes with at most that much more weight than the best.
    std::vector<Detour> detours(VertexId source, VertexId target, Weight most_extra);

  private:
    /// Calls `met(shared levels, weight)` for each pair of climbs that the seeds need, if a path joins them.
    void for_each_meeting(const Seeds& sources, const Seeds& targets, Climb::Wants wants, const auto& met);
    void measure_group(std::span<const SeedPair> pairs, std::span<std::optional<Totals>> totals);

    const Index& index_;
    const MinPlusKernels& kernels_;
    Climb up_;
    Climb down_;
    std::vector<Shortcut> shortcuts_;
    Unpacker unpacker_;
    std::vector<std::array<Climb, 2>> group_;
    TallyQueue queue_;
};

}  // namespace osmroute
