#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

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

/// Whether two keys make a path that does not fit a key, and that the best key between its ends does not beat.
constexpr bool is_lost_to_overflow(Key a, Key b, Key best) {
    return std::max(a, b) < kUnreachableKey && !can_add(a, b) &&
           (best >= kUnreachableKey || weight_of(best) >= weight_of(a) + weight_of(b));
}

[[noreturn]] void refuse_overflow();

/// The number of a pair of vertices that a shortcut may join. The planet has more than 32 bits of them.
using LinkNumber = std::uint64_t;

/// The graph with every shortcut that contraction in the tree's order needs, whatever the weights. Each pair of
/// vertices is one link, listed at its lower end, with the lowest upper end first.
struct Hierarchy {
    Hierarchy(const TurnGraph& graph, const EliminationTree& tree);

    /// These links must exist. The second is of the same vertex as the one given.
    [[nodiscard]] LinkNumber link_to(Rank lower, Rank upper) const { return link_after(first_link[lower], upper); }
    [[nodiscard]] LinkNumber link_after(LinkNumber link, Rank upper) const {
        while (uppers[link] != upper) ++link;
        return link;
    }

    IdVector<Rank, LinkNumber> first_link;  // With one more at the end.
    UninitializedVector<Rank> uppers;
    UninitializedVector<Depth> upper_depths;
};

/// The weights of a hierarchy's links, for each side.
struct Customization {
    static constexpr Rank kOriginalArc = kNo<Rank>;

    /// Gives each link the best path below it, then finds which of those no path through higher vertices matches.
    Customization(const TurnGraph& graph, Metric metric, const EliminationTree& tree, const Hierarchy& hierarchy);

    [[nodiscard]] bool survives(LinkNumber link, Side side) const { return (survivors[link] >> side & 1) != 0; }

    /// Calls `visit(link)` for each of a run of links that survives on that side.
    void for_each_survivor(LinkNumber first, LinkNumber end, Side side, const auto& visit) const {
        // Which of them survive cannot be predicted, so that is gathered into a word first.
        for (; first < end; first += 64) {
            std::uint64_t left = 0;
            for (LinkNumber link = first; link < std::min(end, first + 64); ++link)
                left |= static_cast<std::uint64_t>(survives(link, side)) << (link - first);
            for (; left != 0; left &= left - 1) visit(first + static_cast<LinkNumber>(std::countr_zero(left)));
        }
    }

    UninitializedVector<std::array<Key, 2>> keys;
    /// The highest vertex inside each link's path.
    UninitializedVector<std::array<Rank, 2>> middles;
    UninitializedVector<std::uint8_t> survivors;
};

}  // namespace osmroute
