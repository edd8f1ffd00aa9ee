#pragma once

#include <optional>
#include <vector>

#include "graph/exact_bound.hpp"
#include "index/index_search.hpp"
#include "index/one_to_all.hpp"

namespace osmroute {

/// The index's weights as a bound (CH-Potentials). The parts that it can skip are cells.
class Potentials final : public ExactBound {
  public:
    explicit Potentials(const Index& index)
        : index_(index), search_(index), from_sources_(index, kSourceSide), to_targets_(index, kTargetSide) {}

    bool aim_at(const Seeds& targets) override;
    std::int64_t weight_from(VertexId vertex) override { return weight_of(to_targets_, index_.of_vertex[vertex]); }
    void weights_from(std::vector<Reached>& vertices, std::vector<std::int64_t>& weights) override;
    std::int64_t skip_before(const Seeds& sources, std::span<const VertexId> closed, std::int64_t most_weight) override;
    PathFinder& finder() override { return search_; }

  private:
    struct Skipping {
        std::int64_t open_weight;
        std::int64_t most_weight;
    };

    static std::int64_t weight_of(OneToAll& weights, IndexedVertex vertex) {
        const Weight weight = weights.weight_of(vertex);
        return weight == kUnreachable ? kNoPath : weights.base() + weight;
    }

    /// If it does, and has not before, it adds the cell's gates to `vertices`.
    bool skips(CellId cell, const Skipping& skipping, std::vector<Reached>& vertices);

    const Index& index_;
    IndexSearch search_;
    OneToAll from_sources_;
    OneToAll to_targets_;
    std::optional<Skipping> skipping_;
    std::vector<CellId> skipped_cells_;  // Sorted.
};

}  // namespace osmroute
