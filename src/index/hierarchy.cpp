#include "index/hierarchy.hpp"

#include <osmroute/error.hpp>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory_resource>
#include <numeric>

namespace osmroute {
namespace {

/// Chordal completion: a vertex's upper neighbours are its own, and those of each vertex whose lowest it is.
class Completion {
  public:
    Completion(const TurnGraph& graph, const EliminationTree& tree)
        : graph_(graph), tree_(tree), vertices_(tree.size()) {
        tree.bottom_up([&](Rank first, Rank last) {
            std::vector<std::uint64_t> is_neighbour(tree.depth_count / 64 + 1);
            std::pmr::memory_resource& room = rooms_.local();
            for (const Rank rank : IdRange(first, next(last))) complete(rank, is_neighbour, room);
        });
    }

    /// Deepest first.
    [[nodiscard]] std::span<const Depth> upper_depths(Rank rank) const {
        return {vertices_[rank].depths, vertices_[rank].count};
    }

  private:
    struct Vertex {
        const Depth* depths = nullptr;
        std::uint32_t count = 0;
        Rank first_child = kNo<Rank>;
        Rank next_sibling = kNo<Rank>;
    };

    void complete(Rank rank, std::span<std::uint64_t> is_neighbour, std::pmr::memory_resource& room) {
        const auto add = [&](Depth depth) { is_neighbour[depth / 64] |= std::uint64_t{1} << depth % 64; };
        for (const std::span<const Arc> arcs : {graph_.out(tree_.vertices[rank]), graph_.in(tree_.vertices[rank])}) {
            for (const Arc& arc : arcs) {
                if (const Rank other = tree_.ranks[arc.other_end]; other > rank) add(tree_.depths[other]);
            }
        }
        Vertex& vertex = vertices_[rank];
        for (Rank child = vertex.first_child; child != kNo<Rank>; child = vertices_[child].next_sibling)
            std::ranges::for_each(upper_depths(child).subspan(1), add);

        const std::span<std::uint64_t> words = is_neighbour.first(tree_.depths[rank] / 64 + 1U);
        for (const std::uint64_t word : words) vertex.count += word == 0 ? 0 : std::popcount(word);
        if (vertex.count == 0) return;
        auto* depth = static_cast<Depth*>(room.allocate(vertex.count * sizeof(Depth), alignof(Depth)));
        vertex.depths = depth;
        depth += vertex.count;
        for (std::size_t i = 0; i < words.size(); ++i) {
            for (std::uint64_t word = std::exchange(words[i], 0); word != 0; word &= word - 1)
                *--depth = static_cast<Depth>(i * 64 + static_cast<std::size_t>(std::countr_zero(word)));
        }
        // Another thread may have a child of the same vertex.
        vertex.next_sibling = std::atomic_ref(vertices_[tree_.ancestor(rank, *depth)].first_child)
                                  .exchange(rank, std::memory_order_relaxed);
    }

    const TurnGraph& graph_;
    const EliminationTree& tree_;
    IdVector<Rank, Vertex> vertices_;
    tbb::enumerable_thread_specific<std::pmr::monotonic_buffer_resource> rooms_;
};

}  // namespace

void refuse_overflow() {
    throw Error(ErrorCode::bad_input,
                "some route is too long for the index, which holds about 200 days of weight and 40,000 km; lower the "
                "profile's costs, or prepare the map with --no-index");
}

Hierarchy::Hierarchy(const TurnGraph& graph, const EliminationTree& tree) : first_link(tree.size() + 1) {
    const Completion completion(graph, tree);
    for (const Rank rank : tree.vertices.ids())
        first_link[next(rank)] = first_link[rank] + completion.upper_depths(rank).size();
    uppers.resize(first_link.back());
    upper_depths.resize(first_link.back());
    tree.top_down([&](Rank first, Rank last) {
        std::vector<Rank> ancestors(tree.depth_count);
        for (Rank above = last; above != kNo<Rank>; above = tree.parents[above]) ancestors[tree.depths[above]] = above;
        for (std::uint32_t number = raw(last) + 1; number-- > raw(first);) {
            const Rank rank{number};
            ancestors[tree.depths[rank]] = rank;
            LinkNumber link = first_link[rank];
            for (const Depth depth : completion.upper_depths(rank)) {
                upper_depths[link] = depth;
                uppers[link++] = ancestors[depth];
            }
        }
    });
}

}  // namespace osmroute
