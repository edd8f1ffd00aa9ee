#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/grouped.hpp"
#include "base/uninitialized.hpp"
#include "index/elimination_tree.hpp"

namespace osmroute {

/// A search from the source climbs along arcs; one from the target climbs against them.
enum Side : std::uint8_t { kSourceSide, kTargetSide };
inline constexpr std::array kSides{kSourceSide, kTargetSide};

/// Every weight in the index is below this, which stands for no path.
inline constexpr Weight kUnreachable = (Weight{1} << 31) - 1;

/// A weight in the high half and what breaks its ties in the low half, so that one comparison orders by both.
using Key = std::uint64_t;
inline constexpr Key kUnreachableKey = Key{kUnreachable} << 32;

constexpr Weight weight_of(Key key) { return static_cast<Weight>(key >> 32); }

/// A key with the largest of each half among the reachable keys of some items.
Key largest_halves(const auto& items, const auto& key_of) {
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const auto& item : items) {
        const Key key = key_of(item) < kUnreachableKey ? key_of(item) : 0;
        high = std::max(high, weight_of(key));
        low = std::max(low, static_cast<std::uint32_t>(key));
    }
    return Key{high} << 32 | low;
}

/// Whether the sum is a reachable key, with no carry from one half into the other.
constexpr bool can_add(Key a, Key b) {
    return a + b < kUnreachableKey && static_cast<std::uint32_t>(a + b) >= static_cast<std::uint32_t>(a);
}

[[noreturn]] void refuse_overflow();

/// The graph with every shortcut that contraction in the tree's order needs, whatever the weights. Each pair of
/// vertices is one link, listed at its lower end.
struct Hierarchy {
    Hierarchy(const TurnGraph& graph, const EliminationTree& tree);

    /// The link from a vertex up to its ancestor at that depth, which must exist.
    [[nodiscard]] std::uint32_t link_to(Rank lower, Depth depth) const;

    Grouped<Rank> upper;              // Lowest first.
    std::vector<Depth> upper_depths;  // Beside `upper.items`.
};

/// The weights of a hierarchy's links, for each side.
struct Customization {
    static constexpr Rank kOriginalArc = kNo<Rank>;

    /// Gives each link the best path below it, then finds which of those no path through higher vertices matches.
    Customization(const TurnGraph& graph, Metric metric, const EliminationTree& tree, const Hierarchy& hierarchy);

    [[nodiscard]] bool survives(std::uint32_t link, Side side) const { return (survivors[link] >> side & 1) != 0; }

    UninitializedVector<std::array<Key, 2>> keys;
    /// The highest vertex inside each link's path.
    UninitializedVector<std::array<Rank, 2>> middles;
    UninitializedVector<std::uint8_t> survivors;
};

}  // namespace osmroute
