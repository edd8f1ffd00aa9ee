#include <algorithm>

#include "base/grouped.hpp"
#include "graph/closures.hpp"
#include "index/hierarchy.hpp"

namespace osmroute {
namespace {

using Keys = std::array<Key, 2>;
constexpr Keys kNoKeys{kUnreachableKey, kUnreachableKey};

/// Works on one vertex's links at a time, spread out by the depth of their upper ends, so that the third link of a
/// triangle needs no search.
class Customizer {
  public:
    Customizer(const TurnGraph& graph, Metric metric, const EliminationTree& tree, const Hierarchy& hierarchy,
               Customization& result)
        : graph_(graph),
          metric_(metric),
          tree_(tree),
          hierarchy_(hierarchy),
          first_(hierarchy.first_link),
          upper_(hierarchy.uppers),
          depths_(hierarchy.upper_depths),
          result_(result) {}

    void find_paths_below() {
        const auto lower = group<Rank, LinkNumber>(tree_.size(), [&](const auto& add) {
            for (const Rank rank : tree_.vertices.ids()) {
                for (LinkNumber link = first_[raw(rank)]; link < first_[raw(rank) + 1]; ++link) add(upper_[link], rank);
            }
        });
        // A vertex's upper neighbours take their turns in order, so each finds its link here.
        IdVector<Rank, Depth> links_done(tree_.size());
        tree_.bottom_up([&](Rank first, Rank last) {
            std::vector<Keys> keys(tree_.depth_count);
            std::vector<std::array<Rank, 2>> middles(keys.size());
            for (const Rank rank : IdRange(first, next(last))) {
                start_with_arcs(rank, keys, middles);
                for (const Rank middle : lower[rank])
                    pass_through(middle, first_[raw(middle)] + links_done[middle]++, keys, middles);
                store(rank, keys, middles);
            }
        });
    }

    void find_survivors() {
        tree_.top_down([&](Rank first, Rank last) {
            std::vector<Keys> below(tree_.depth_count, kNoKeys);
            std::vector<Keys> above(tree_.depth_count);
            for (std::uint32_t rank = raw(last) + 1; rank-- > raw(first);) compare_with_paths_above(rank, below, above);
        });
    }

  private:
    [[nodiscard]] Key key_of(VertexId tail, Arc arc) const {
        if (graph_.closures != nullptr) {
            const std::optional<Weight> weight = graph_.closures->weigh(tail, arc.other_end);
            arc = {arc.other_end, weight.value_or(0), !weight};
        }
        if (arc.is_closed != 0) return kUnreachableKey;
        if (metric_ == Metric::fastest) return Key{arc.weight} << 32 | graph_.length(tail).count;
        const Totals totals = graph_.totals_of(tail, arc, metric_);
        if (totals.weight >= kUnreachable) refuse_overflow();
        return static_cast<Key>(totals.weight << 32 | totals.duration.count);
    }

    void start_with_arcs(Rank rank, std::span<Keys> keys, std::span<std::array<Rank, 2>> middles) const {
        for (LinkNumber link = first_[raw(rank)]; link < first_[raw(rank) + 1]; ++link) {
            keys[depths_[link]] = kNoKeys;
            middles[depths_[link]] = {Customization::kOriginalArc, Customization::kOriginalArc};
        }
        const VertexId vertex = tree_.vertices[rank];
        for (const Arc& arc : graph_.out(vertex)) {
            const Rank head = tree_.ranks[arc.other_end];
            if (head > rank) keys[tree_.depths[head]][kSourceSide] = key_of(vertex, arc);
        }
        for (const Arc& arc : graph_.in(vertex)) {
            const Rank tail = tree_.ranks[arc.other_end];
            if (tail > rank)
                keys[tree_.depths[tail]][kTargetSide] =
                    key_of(arc.other_end, graph_.arc_between(arc.other_end, vertex));
        }
    }

    void pass_through(Rank middle, LinkNumber link_to_us, std::span<Keys> keys,
                      std::span<std::array<Rank, 2>> middles) const {
        const LinkNumber end = first_[raw(middle) + 1];
        for (const Side side : kSides) {
            const Key to_middle = result_.keys[link_to_us][1 - side];
            if (to_middle >= kUnreachableKey) continue;
            for (LinkNumber link = link_to_us + 1; link < end; ++link) {
                const Key through = to_middle + result_.keys[link][side];
                Key& key = keys[depths_[link]][side];
                // Without a branch, as the outcome cannot be predicted.
                Rank& best = middles[depths_[link]][side];
                best = Rank{raw(best) ^ ((raw(best) ^ raw(middle)) & -static_cast<std::uint32_t>(through <= key))};
                key = std::min(key, through);
            }
        }
    }

    void store(Rank rank, std::span<const Keys> keys, std::span<const std::array<Rank, 2>> middles) {
        for (LinkNumber link = first_[raw(rank)]; link < first_[raw(rank) + 1]; ++link) {
            result_.keys[link] = keys[depths_[link]];
            result_.middles[link] = middles[depths_[link]];
        }
    }

    /// A sum that overflows counts as no path, or as a wrong one. That is harmless unless it is the best path between
    /// its ends, whose highest inner vertex then has both its halves.
    void check_paths_through(std::uint32_t rank) const {
        const std::span<const Keys> own(result_.keys.data() + first_[rank], result_.keys.data() + first_[rank + 1]);
        const auto largest = [&](Side side) {
            return largest_halves(own, [&](const Keys& both) { return both[side]; });
        };
        if (can_add(largest(kSourceSide), largest(kTargetSide))) return;
        for (LinkNumber lower = first_[rank]; lower < first_[rank + 1]; ++lower) {
            for (LinkNumber higher = lower + 1; higher < first_[rank + 1]; ++higher) {
                const Keys across = result_.keys[hierarchy_.link_to(upper_[lower], upper_[higher])];
                for (const Side side : kSides) {
                    if (is_lost_to_overflow(result_.keys[lower][1 - side], result_.keys[higher][side], across[side]))
                        refuse_overflow();
                }
            }
        }
    }

    /// The links of all higher vertices hold true distances by now, and this vertex's do afterwards.
    void compare_with_paths_above(std::uint32_t rank, std::span<Keys> below, std::span<Keys> above) {
        const LinkNumber first = first_[rank];
        const LinkNumber end = first_[rank + 1];
        for (LinkNumber link = first; link < end; ++link) {
            below[depths_[link]] = result_.keys[link];
            above[depths_[link]] = kNoKeys;
        }
        for (LinkNumber link = first; link + 1 < end; ++link) {
            const Keys own = result_.keys[link];
            Keys best = above[depths_[link]];
            LinkNumber between = first_[raw(upper_[link])];
            for (LinkNumber other = link + 1; other < end; ++other) {
                const Depth depth = depths_[other];
                while (depths_[between] != depth) ++between;
                const Keys step = result_.keys[between++];
                for (const Side side : kSides) {
                    above[depth][side] = std::min(above[depth][side], own[side] + step[side]);
                    best[side] = std::min(best[side], below[depth][side] + step[1 - side]);
                }
            }
            above[depths_[link]] = best;
        }
        for (LinkNumber link = first; link < end; ++link) {
            Keys& keys = result_.keys[link];
            const Keys other = above[depths_[link]];
            result_.survivors[link] =
                static_cast<std::uint8_t>((keys[0] < other[0] ? 1 : 0) | (keys[1] < other[1] ? 2 : 0));
            keys = {std::min(keys[0], other[0]), std::min(keys[1], other[1])};
        }
        check_paths_through(rank);
    }

    const TurnGraph& graph_;
    Metric metric_;
    const EliminationTree& tree_;
    const Hierarchy& hierarchy_;
    std::span<const LinkNumber> first_;
    std::span<const Rank> upper_;
    std::span<const Depth> depths_;
    Customization& result_;
};

}  // namespace

Customization::Customization(const TurnGraph& graph, Metric metric, const EliminationTree& tree,
                             const Hierarchy& hierarchy)
    : keys(hierarchy.uppers.size()), middles(keys.size()), survivors(keys.size()) {
    Customizer customizer(graph, metric, tree, hierarchy, *this);
    customizer.find_paths_below();
    customizer.find_survivors();
}

}  // namespace osmroute
