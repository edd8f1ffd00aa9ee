#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// How to unpack a shortcut. A short one is the turns to take from its first vertex: for each vertex a few bits that
/// number one of its arcs, lowest bits first, closed by a one. A long one names a `Split`.
enum class Recipe : std::uint32_t {};

inline constexpr std::uint32_t kSplitFlag = std::uint32_t{1} << 31;

constexpr bool is_split(Recipe recipe) { return (raw(recipe) & kSplitFlag) != 0; }

struct Split {
    Recipe first;
    VertexId middle;
    Recipe second;
};

/// A recipe and where it starts.
struct Shortcut {
    VertexId tail;
    Recipe recipe;
};

/// The bits that a recipe spends on a vertex with that many arcs.
constexpr int turn_bits(std::size_t arcs) { return static_cast<int>(std::bit_width((arcs - 1) | 1)); }

/// Removes the first turn from a short recipe, and returns that arc of `tail`.
inline const Arc& take_turn(const TurnGraph& graph, VertexId tail, std::uint32_t& turns) {
    const std::span<const Arc> arcs = graph.out(tail);
    const int bits = turn_bits(arcs.size());
    const Arc& arc = arcs[turns & ((1U << bits) - 1)];
    turns >>= bits;
    return arc;
}

/// The totals of a shortcut's arcs, one by one.
Totals totals_of(const TurnGraph& graph, Metric metric, std::span<const Split> splits, Shortcut shortcut);

/// Turns shortcuts into vertices.
class Unpacker {
  public:
    /// Appends the head of every arc of the shortcuts, and leaves them split up.
    void append(const TurnGraph& graph, std::span<const Split> splits, std::vector<Shortcut>& shortcuts,
                std::vector<VertexId>& path);

  private:
    std::vector<Shortcut> halves_;
};

}  // namespace osmroute
