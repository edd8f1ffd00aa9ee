#include "index/recipe.hpp"

#include <osmroute/search/graph.hpp>

#include "base/uninitialized.hpp"

namespace osmroute {

// Each step waits for memory, so the shortcuts are walked side by side.
void tally_all(const TurnGraph& graph, std::span<const Split> splits, std::span<const Shortcut> shortcuts,
               std::span<Tally> tallies) {
    struct Lane {
        const Arc* arcs;
        std::uint32_t arc_count;
        VertexId tail;
        std::uint32_t turns;
        std::uint32_t shortcut;
    };
    const auto lane_at = [&](VertexId tail, std::uint32_t turns, std::uint32_t shortcut) {
        const std::span<const Arc> arcs = graph.out(tail);
        prefetch(arcs.data());
        prefetch(&graph.traverses[tail]);
        prefetch(&graph.network.edges[edge_of(graph.edges[tail])]);
        return Lane{arcs.data(), static_cast<std::uint32_t>(arcs.size()), tail, turns, shortcut};
    };
    thread_local UninitializedVector<Lane> lanes;
    lanes.clear();
    for (std::uint32_t i = 0; i < shortcuts.size(); ++i) {
        lanes.push_back(lane_at(shortcuts[i].tail, raw(shortcuts[i].recipe), i));
        tallies[i] = {};
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        while (is_split(Recipe{lanes[i].turns})) {
            const Split& split = splits[lanes[i].turns ^ kSplitFlag];
            lanes[i].turns = raw(split.first);
            lanes.push_back(lane_at(split.middle, raw(split.second), lanes[i].shortcut));
        }
    }
    for (const Lane* end = lanes.data() + lanes.size(); end != lanes.data();) {
        Lane* busy = lanes.data();
        for (const Lane* at = busy; at != end; ++at) {
            Lane lane = *at;
            const Arc& arc = take_turn({lane.arcs, lane.arc_count}, lane.turns);
            tallies[lane.shortcut].bits += Tally::of(graph.totals_of(lane.tail, arc, Metric::fastest)).bits;
            *busy = lane_at(arc.other_end, lane.turns, lane.shortcut);
            busy += lane.turns > 1 ? 1 : 0;
        }
        end = busy;
    }
}

// Both stages work on many shortcuts side by side too.
std::vector<VertexId> Unpacker::unpack(const TurnGraph& graph, std::span<const Split> splits, VertexId start,
                                       std::vector<Shortcut>& shortcuts) {
    while (std::ranges::any_of(shortcuts, is_split, &Shortcut::recipe)) {
        halves_.resize(2 * shortcuts.size());
        Shortcut* half = halves_.data();
        for (const Shortcut shortcut : shortcuts) {
            const bool splits_up = is_split(shortcut.recipe);
            const Split& split = splits[splits_up ? raw(shortcut.recipe) ^ kSplitFlag : 0];
            half[0] = {shortcut.tail, splits_up ? split.first : shortcut.recipe};
            half[1] = {split.middle, split.second};
            half += splits_up ? 2 : 1;
        }
        shortcuts.assign(halves_.data(), half);
    }

    // A recipe has no more turns than bits, so each gets that much room, and the gaps are closed afterwards.
    lanes_.resize(shortcuts.size());
    std::uint32_t room = 0;
    for (std::size_t i = 0; i < shortcuts.size(); ++i) {
        lanes_[i] = {graph.out(shortcuts[i].tail), raw(shortcuts[i].recipe), room};
        room += static_cast<std::uint32_t>(std::bit_width(raw(shortcuts[i].recipe))) - 1;
    }
    heads_.assign(room, kNo<VertexId>);
    for (const Lane* end = lanes_.data() + lanes_.size(); end != lanes_.data();) {
        Lane* busy = lanes_.data();
        for (const Lane* lane = busy; lane != end; ++lane) {
            std::uint32_t turns = lane->turns;
            const VertexId head = take_turn(lane->arcs, turns).other_end;
            heads_[lane->next] = head;
            *busy = {graph.out(head), turns, lane->next + 1};
            prefetch(busy->arcs.data());
            busy += turns > 1 ? 1 : 0;
        }
        end = busy;
    }
    std::vector<VertexId> path(room + 2, start);
    std::size_t size = 1;
    for (const VertexId head : heads_) {
        path[size] = head;
        size += head != kNo<VertexId> ? 1 : 0;
    }
    path.resize(size);
    return path;
}

}  // namespace osmroute
