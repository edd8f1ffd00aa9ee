#include <algorithm>

#include "base/parallel.hpp"
#include "index/index_parts.hpp"
#include "index/min_plus.hpp"

namespace osmroute {
namespace {

IdVector<HubId, Hub> lay_out_hubs(const IndexParts& parts) {
    IdVector<HubId, Hub> hubs(parts.hub_ranks.size() + 1);
    for (std::size_t number = parts.hub_ranks.size(); number-- > 0;) {
        const auto id = static_cast<HubId>(number);
        const HubId parent = parts.hub_id(parts.tree.parents[parts.hub_ranks[id]]);
        const bool continues_run = parent == next(id);
        hubs[id].depth = parts.tree.depths[parts.hub_ranks[id]];
        hubs[id].run = continues_run ? hubs[parent].run + 1 : 0;
        hubs[id].above = continues_run ? hubs[parent].above : parent;
    }
    std::size_t blocks = 0;
    for (Hub& hub : hubs) {
        hub.first_block = checked_id<std::uint32_t>(blocks, "blocks of labels");
        blocks += 2 * blocks_for(hub.depth + 1U);
    }
    return hubs;
}

struct HubArcs {
    std::vector<HubArc> arcs;
    std::vector<Key> keys;
};

HubArcs collect_arcs(const IndexParts& parts, IdVector<HubId, Hub>& hubs) {
    HubArcs found;
    std::vector<VertexId> tails;
    for (const Side side : kSides) {
        for (const HubId id : parts.hub_ranks.ids()) {
            const Rank rank = parts.hub_ranks[id];
            hubs[id].first_arc[side] = static_cast<std::uint32_t>(found.arcs.size());
            parts.for_each_survivor(rank, side, [&](std::uint32_t link) {
                const Rank upper = parts.hierarchy.upper.items[link];
                found.arcs.push_back({parts.hub_id(upper), {}, {}, parts.recipes.recipe(rank, link, side)});
                found.keys.push_back(parts.customization.keys[link][side]);
                tails.push_back(parts.tree.vertices[side == kSourceSide ? rank : upper]);
            });
        }
        hubs.back().first_arc[side] = checked_id<std::uint32_t>(found.arcs.size(), "shortcuts");
    }
    // Long shortcuts share their splits, so each split's length and duration are worked out once.
    const std::span<const Split> splits = parts.recipes.splits();
    std::vector<std::array<std::uint32_t, 2>> known(splits.size());
    const auto measure = [&](const auto& self, Shortcut shortcut) -> std::array<std::uint32_t, 2> {
        if (!is_split(shortcut.recipe)) {
            const Totals totals = totals_of(parts.graph, parts.metric, splits, shortcut);
            return {static_cast<std::uint32_t>(totals.length.count), static_cast<std::uint32_t>(totals.duration.count)};
        }
        const Split& split = splits[raw(shortcut.recipe) ^ kSplitFlag];
        std::array<std::uint32_t, 2>& sums = known[raw(shortcut.recipe) ^ kSplitFlag];
        if (sums[0] == 0) {
            const auto first = self(self, {shortcut.tail, split.first});
            const auto second = self(self, {split.middle, split.second});
            sums = {first[0] + second[0], first[1] + second[1]};
        }
        return sums;
    };
    for (std::size_t arc = 0; arc < found.arcs.size(); ++arc) {
        const auto sums = measure(measure, {tails[arc], found.arcs[arc].recipe});
        found.arcs[arc].length = {sums[0]};
        found.arcs[arc].duration = {sums[1]};
    }
    return found;
}

/// A hub's label is the best of its arcs' heads' labels. Only the keys of the current path from the root are kept.
class Labeller {
  public:
    Labeller(const IdVector<HubId, Hub>& hubs, const HubArcs& arcs)
        : weights(std::size_t{hubs.back().first_block} * kBlock),
          first_arcs(weights.size()),
          hubs_(hubs),
          arcs_(arcs) {}

    /// Returns the largest weight.
    std::uint64_t label_all(Side side) {
        std::vector<std::vector<Key>> keys_by_depth;
        std::vector<Key> largest_by_depth(EliminationTree::kDepthLimit);
        std::uint64_t heaviest = 0;
        for (std::size_t number = hubs_.size() - 1; number-- > 0;) {
            const auto id = static_cast<HubId>(number);
            const Hub& hub = hubs_[id];
            if (keys_by_depth.size() <= hub.depth) keys_by_depth.resize(hub.depth + 1U);
            std::vector<Key>& keys = keys_by_depth[hub.depth];
            keys.assign(blocks_for(hub.depth + 1U) * kBlock, kUnreachableKey);
            keys[hub.depth] = 0;
            choices_[side].assign(keys.size(), 0);
            for (std::uint32_t arc = hub.first_arc[side]; arc < hubs_[next(id)].first_arc[side]; ++arc) {
                const Depth head = hubs_[arcs_.arcs[arc].head].depth;
                if (!can_add(arcs_.keys[arc], largest_by_depth[head])) refuse_overflow();
                min_plus_kernels().front().extend_label(arcs_.keys[arc], keys_by_depth[head].data(),
                                                        blocks_for(head + 1U) * kBlock, arc - hub.first_arc[side],
                                                        keys.data(), choices_[side].data());
            }
            const std::size_t start = Index::label_start(hub, side);
            for (std::size_t level = 0; level < keys.size(); ++level) {
                weights[start + level] = weight_of(keys[level]);
                first_arcs[start + level] = static_cast<std::uint8_t>(choices_[side][level]);
            }
            largest_by_depth[hub.depth] = largest_halves(keys, std::identity());
            heaviest = std::max<std::uint64_t>(heaviest, weight_of(largest_by_depth[hub.depth]));
        }
        return heaviest;
    }

    UninitializedVector<Weight> weights;
    UninitializedVector<std::uint8_t> first_arcs;

  private:
    const IdVector<HubId, Hub>& hubs_;
    const HubArcs& arcs_;
    std::array<std::vector<Key>, 2> choices_;
};

}  // namespace

std::uint64_t write_hubs(const IndexParts& parts) {
    IdVector<HubId, Hub> hubs = lay_out_hubs(parts);
    const HubArcs arcs = collect_arcs(parts, hubs);
    parts.writer.add(section::kHubs.of(parts.owner), hubs);
    parts.writer.add(section::kHubArcs.of(parts.owner), arcs.arcs);

    Labeller labeller(hubs, arcs);
    std::array<std::uint64_t, 2> heaviest{};
    for_each_in_parallel<Side>(
        kSides.size(), [&](Side side) { heaviest[side] = labeller.label_all(side); }, 1);
    parts.writer.add(section::kLabels.of(parts.owner), labeller.weights);
    parts.writer.add(section::kLabelArcs.of(parts.owner), labeller.first_arcs);
    return std::ranges::max(heaviest);
}

}  // namespace osmroute
