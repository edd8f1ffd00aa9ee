#include "index/hierarchy.hpp"

#include <osmroute/error.hpp>

#include <algorithm>
#include <bit>

namespace osmroute {

void refuse_overflow() {
    throw Error(ErrorCode::bad_input,
                "some route is too long for the index, which holds about 200 days of weight and 40,000 km; lower the "
                "profile's costs, or prepare the map with --no-index");
}

// Chordal completion: a vertex's upper neighbours are its own, and those of each vertex whose lowest it is.
Hierarchy::Hierarchy(const TurnGraph& graph, const EliminationTree& tree) {
    IdVector<Rank, Rank> first_child(tree.size(), kNo<Rank>);
    IdVector<Rank, Rank> next_sibling(tree.size());
    std::vector<Rank> ancestors(tree.depth_count);
    std::vector<std::uint64_t> is_neighbour(tree.depth_count / 64 + 1);
    // Only the pages that get used are paid for.
    constexpr std::size_t kLinksPerVertex = 12;
    upper.first.reserve(tree.size() + 1);
    upper.items.reserve(kLinksPerVertex * tree.size());
    upper_depths.reserve(kLinksPerVertex * tree.size());
    for (const Rank rank : tree.vertices.ids()) {
        const auto add = [&](Rank other, Depth depth) {
            ancestors[depth] = other;
            is_neighbour[depth / 64] |= std::uint64_t{1} << depth % 64;
        };
        for (const std::span<const Arc> arcs : {graph.out(tree.vertices[rank]), graph.in(tree.vertices[rank])}) {
            for (const Arc& arc : arcs) {
                if (const Rank other = tree.ranks[arc.other_end]; other > rank) add(other, tree.depths[other]);
            }
        }
        for (Rank child = first_child[rank]; child != kNo<Rank>; child = next_sibling[child]) {
            for (std::uint32_t link = upper.first[raw(child)] + 1; link < upper.first[raw(child) + 1]; ++link) {
                add(upper.items[link], upper_depths[link]);
            }
        }
        for (std::size_t word = tree.depths[rank] / 64 + 1U; word-- > 0;) {
            while (is_neighbour[word] != 0) {
                const int bit = 63 - std::countl_zero(is_neighbour[word]);
                is_neighbour[word] ^= std::uint64_t{1} << bit;
                upper_depths.push_back(static_cast<Depth>(word * 64 + static_cast<std::size_t>(bit)));
                upper.items.push_back(ancestors[upper_depths.back()]);
            }
        }
        upper.first.push_back(checked_id<std::uint32_t>(upper.items.size(), "shortcuts"));
        if (!upper[rank].empty()) next_sibling[rank] = std::exchange(first_child[upper[rank].front()], rank);
    }
}

std::uint32_t Hierarchy::link_to(Rank lower, Depth depth) const {
    std::uint32_t link = upper.first[raw(lower)];
    while (upper_depths[link] != depth) ++link;
    return link;
}

}  // namespace osmroute
