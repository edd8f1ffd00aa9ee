#pragma once

#include <osmroute/search/detail/zeroed_array.hpp>

#include <vector>

#include "index/climb.hpp"

namespace osmroute {

/// The index's weight between fixed seeds and any vertex, worked out at need. A hub's comes from its label. A whole
/// cell's come from one sweep down its arcs.
class OneToAll {
  public:
    /// The seeds are on that side.
    OneToAll(const Index& index, Side side);

    /// False if the seeds need more than one climb.
    bool start(const Seeds& seeds);

    /// Beyond `base`, or `kUnreachable`. A weight too large for that is lowered, which keeps it a bound.
    Weight weight_of(IndexedVertex vertex) {
        if (!knows(vertex)) [[unlikely]] {
            work_out(vertex);
        }
        return ~weights_[raw(vertex)];
    }
    [[nodiscard]] std::int64_t base() const { return climb_.base().weight; }

    [[nodiscard]] bool knows(IndexedVertex vertex) const { return weights_[raw(vertex)] != 0; }
    void prefetch_weight(IndexedVertex vertex) const { prefetch(&weights_[raw(vertex)]); }
    /// Quicker than asking for each.
    void work_out_gates(CellId cell);

  private:
    void work_out(IndexedVertex vertex);
    void work_out(HubId hub, std::size_t shared);
    void sweep(CellId cell, bool holds_seeds);

    const Index& index_;
    const MinPlusKernels& kernels_ = min_plus_kernels().front();
    Side other_side_;
    Climb climb_;
    /// By `IndexedVertex`. Inverted, so that zero stands for not known.
    detail::ZeroedArray<Weight> weights_;
    std::vector<HubId> known_hubs_;
    std::vector<CellId> known_cells_;
    std::vector<Weight> by_slot_;
};

}  // namespace osmroute
