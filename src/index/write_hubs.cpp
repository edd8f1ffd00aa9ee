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

/// Long shortcuts share their splits, so each split is worked out once.
void tally_arcs(const TurnGraph& graph, std::span<const Split> splits, std::span<const VertexId> tails,
                std::span<HubArc> arcs) {
    constexpr std::size_t kRun = 64;
    std::vector<Shortcut> pieces;
    std::vector<bool> is_seen(splits.size());
    const auto add_pieces = [&](const auto& self, Shortcut shortcut) -> void {
        if (!is_split(shortcut.recipe)) return pieces.push_back(shortcut);
        const std::uint32_t number = raw(shortcut.recipe) ^ kSplitFlag;
        if (is_seen[number]) return;
        is_seen[number] = true;
        self(self, {shortcut.tail, splits[number].first});
        self(self, {splits[number].middle, splits[number].second});
    };
    for (std::size_t arc = 0; arc < arcs.size(); ++arc) add_pieces(add_pieces, {tails[arc], arcs[arc].recipe});

    std::vector<Tally> walked(pieces.size());
    const auto walk_run = [&](std::size_t run) {
        const std::size_t size = std::min(kRun, pieces.size() - run * kRun);
        tally_all(graph, splits, std::span(pieces).subspan(run * kRun, size),
                  std::span(walked).subspan(run * kRun, size));
    };
    for_each_in_parallel((pieces.size() + kRun - 1) / kRun, walk_run, 16);

    // This meets the pieces in the same order.
    std::vector<Tally> of_split(splits.size());
    auto next_piece = walked.begin();
    const auto add_up = [&](const auto& self, Recipe recipe) -> Tally {
        if (!is_split(recipe)) return *next_piece++;
        const std::uint32_t number = raw(recipe) ^ kSplitFlag;
        if (of_split[number].bits == 0) {
            const Tally first = self(self, splits[number].first);
            of_split[number] = first + self(self, splits[number].second);
        }
        return of_split[number];
    };
    for (HubArc& arc : arcs) {
        const Tally tally = add_up(add_up, arc.recipe);
        arc.length = tally.length();
        arc.duration = tally.duration();
    }
}

HubArcs collect_arcs(const IndexParts& parts, IdVector<HubId, Hub>& hubs) {
    HubArcs found;
    std::vector<VertexId> tails;
    for (const Side side : kSides) {
        for (const HubId id : parts.hub_ranks.ids()) {
            const Rank rank = parts.hub_ranks[id];
            hubs[id].first_arc[side] = static_cast<std::uint32_t>(found.arcs.size());
            parts.for_each_survivor(rank, side, [&](LinkNumber link) {
                const Rank upper = parts.hierarchy.uppers[link];
                found.arcs.push_back({parts.hub_id(upper), {}, {}, parts.recipes.recipe(rank, link, side)});
                found.keys.push_back(parts.customization.keys[link][side]);
                tails.push_back(parts.tree.vertices[side == kSourceSide ? rank : upper]);
            });
        }
        hubs.back().first_arc[side] = checked_id<std::uint32_t>(found.arcs.size(), "shortcuts");
    }
    tally_arcs(parts.graph, parts.recipes.splits(), tails, found.arcs);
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

    Longest label_all(Side side) {
        std::vector<std::vector<Key>> keys_by_depth;
        std::vector<Key> largest_by_depth(EliminationTree::kDepthLimit);
        Longest longest;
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

                min_plus_kernels().front().extend_label(arcs_.keys[arc], keys_by_depth[head].data(),
                                                        blocks_for(head + 1U) * kBlock, arc - hub.first_arc[side],
                                                        keys.data(), choices_[side].data());
            }
            for (std::uint32_t arc = hub.first_arc[side]; arc < hubs_[next(id)].first_arc[side]; ++arc) {
                const Depth head = hubs_[arcs_.arcs[arc].head].depth;
                if (can_add(arcs_.keys[arc], largest_by_depth[head])) continue;
                for (std::size_t level = 0; level <= head; ++level) {
                    if (is_lost_to_overflow(arcs_.keys[arc], keys_by_depth[head][level], keys[level]))
                        refuse_overflow();
                }
            }
            const std::size_t start = Index::label_start(hub, side);
            for (std::size_t level = 0; level < keys.size(); ++level) {
                weights[start + level] = weight_of(keys[level]);
                first_arcs[start + level] = static_cast<std::uint8_t>(choices_[side][level]);
            }
            largest_by_depth[hub.depth] = largest_halves(keys, std::identity());
            longest.include(Longest::of(largest_by_depth[hub.depth]));
        }
        return longest;
    }

    UninitializedVector<Weight> weights;
    UninitializedVector<std::uint8_t> first_arcs;

  private:
    const IdVector<HubId, Hub>& hubs_;
    const HubArcs& arcs_;
    std::array<std::vector<Key>, 2> choices_;
};

}  // namespace

HubSections::HubSections(const IndexParts& parts) : hubs(lay_out_hubs(parts)) {
    HubArcs found = collect_arcs(parts, hubs);
    Labeller labeller(hubs, found);
    std::array<Longest, 2> by_side{};
    for_each_in_parallel<Side>(
        kSides.size(), [&](Side side) { by_side[side] = labeller.label_all(side); }, 1);
    for (const Longest& own : by_side) longest.include(own);
    arcs = std::move(found.arcs);
    labels = std::move(labeller.weights);
    label_arcs = std::move(labeller.first_arcs);
}

void HubSections::write(const IndexParts& parts) const {
    parts.writer.add(section::kHubs.of(parts.owner), hubs);
    parts.writer.add(section::kHubArcs.of(parts.owner), arcs);
    parts.writer.add(section::kLabels.of(parts.owner), labels);
    parts.writer.add(section::kLabelArcs.of(parts.owner), label_arcs);
}

}  // namespace osmroute
