#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// A vertex's place in the hierarchy: the higher, the later it is contracted.
enum class Rank : std::uint32_t {};

/// How many ancestors a vertex has.
using Depth = std::uint16_t;

/// A forest in which every arc and shortcut joins a vertex to one of its ancestors, and all the vertices at one
/// junction lie on one path to a root. Ranks are in postorder with the largest child last, so a subtree is a run of
/// ranks, and the way up from any vertex is a few runs.
class EliminationTree {
  public:
    static constexpr std::size_t kDepthLimit = 1 << 15;

    /// Throws if a vertex would be deeper than the limit.
    EliminationTree(const TurnGraph& graph, std::span<const EdgeId> order);

    [[nodiscard]] std::size_t size() const { return vertices.size(); }
    [[nodiscard]] Rank first_below(Rank rank) const { return Rank{raw(rank) + 1 - subtree_sizes[rank]}; }

    [[nodiscard]] Rank ancestor(Rank rank, Depth depth) const {
        while (depths[rank] > depth) rank = parents[rank];
        return rank;
    }

    /// Each is given runs of ranks, in parallel where neither holds an ancestor of the other. A run must be worked
    /// through upward by the first, which gives it after all below it, and downward by the second.
    using RunVisitor = std::function<void(Rank first, Rank last)>;
    void bottom_up(const RunVisitor& visit) const { visit_children(0, size(), true, visit); }
    void top_down(const RunVisitor& visit) const { visit_children(0, size(), false, visit); }

    IdVector<VertexId, Rank> ranks;
    IdVector<Rank, VertexId> vertices;
    IdVector<Rank, Rank> parents;  // `kNo` for a root.
    IdVector<Rank, std::uint32_t> subtree_sizes;
    IdVector<Rank, Depth> depths;
    std::size_t depth_count = 0;

  private:
    void visit_children(std::size_t first, std::size_t end, bool is_upward, const RunVisitor& visit) const;
};

}  // namespace osmroute
