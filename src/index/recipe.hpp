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

/// Removes the first turn from a short recipe, and returns that one of its vertex's arcs.
inline const Arc& take_turn(std::span<const Arc> arcs, std::uint32_t& turns) {
    const int bits = turn_bits(arcs.size());
    const Arc& arc = arcs[turns & ((1U << bits) - 1)];
    turns >>= bits;
    return arc;
}

/// A length and a duration in one word, so that one sum adds both and one comparison orders by length first.
struct Tally {
    std::uint64_t bits;

    /// Both must fit 32 bits.
    static constexpr Tally of(const Totals& totals) {
        return {static_cast<std::uint64_t>(totals.length.count) << 32 |
                static_cast<std::uint32_t>(totals.duration.count)};
    }

    [[nodiscard]] constexpr Length length() const { return {static_cast<std::uint32_t>(bits >> 32)}; }
    [[nodiscard]] constexpr Duration duration() const { return {static_cast<std::uint32_t>(bits)}; }

    auto operator<=>(const Tally&) const = default;
    friend constexpr Tally operator+(Tally a, Tally b) { return {a.bits + b.bits}; }
};

/// Walks each shortcut through the graph, and adds up its arcs.
void tally_all(const TurnGraph& graph, std::span<const Split> splits, std::span<const Shortcut> shortcuts,
               std::span<Tally> tallies);

/// Turns shortcuts into vertices.
class Unpacker {
  public:
    /// The path from `start` along the shortcuts, which it uses up.
    std::vector<VertexId> unpack(const TurnGraph& graph, std::span<const Split> splits, VertexId start,
                                 std::vector<Shortcut>& shortcuts);

  private:
    struct Lane {
        std::span<const Arc> arcs;
        std::uint32_t turns;
        std::uint32_t next;
    };

    std::vector<Shortcut> halves_;
    std::vector<Lane> lanes_;
    std::vector<VertexId> heads_;
};

}  // namespace osmroute
