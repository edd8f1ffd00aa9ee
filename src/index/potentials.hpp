#pragma once

#include <osmroute/search/detail/zeroed_array.hpp>

#include <vector>

#include "graph/exact_bound.hpp"
#include "index/index_search.hpp"

namespace osmroute {

/// The index's weight from any vertex to fixed targets (CH-Potentials). A hub's comes from its label. A whole cell's
/// come from one sweep down its arcs, when the search first enters it.
class Potentials final : public ExactBound {
  public:
    explicit Potentials(const Index& index);

    bool aim_at(const Seeds& targets) override;
    std::int64_t weight_from(VertexId vertex) override;
    std::vector<VertexId> best_path(const Seeds& sources, const Seeds& targets) override {
        return search_.find(sources, targets);
    }

  private:
    Weight of_hub(HubId hub);
    void sweep(CellId cell, bool holds_targets);
    [[nodiscard]] CellId cell_of(LowId low) const;

    const Index& index_;
    const MinPlusKernels& kernels_ = min_plus_kernels().front();
    IndexSearch search_;
    Climb down_;
    /// By `IndexedVertex`. Inverted, so that zero stands for not known.
    detail::ZeroedArray<Weight> weights_;
    std::vector<HubId> known_hubs_;
    std::vector<CellId> known_cells_;
    std::vector<Weight> by_slot_;
};

}  // namespace osmroute
