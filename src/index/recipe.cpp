#include "index/recipe.hpp"

#include <osmroute/search/graph.hpp>

namespace osmroute {

Totals totals_of(const TurnGraph& graph, Metric metric, std::span<const Split> splits, Shortcut shortcut) {
    if (is_split(shortcut.recipe)) {
        const Split& split = splits[raw(shortcut.recipe) ^ kSplitFlag];
        return totals_of(graph, metric, splits, {shortcut.tail, split.first}) +
               totals_of(graph, metric, splits, {split.middle, split.second});
    }
    Totals totals;
    for (std::uint32_t turns = raw(shortcut.recipe); turns > 1;) {
        const Arc& arc = take_turn(graph.out(shortcut.tail), turns);
        totals += graph.totals_of(std::exchange(shortcut.tail, arc.other_end), arc, metric);
    }
    return totals;
}

// Each step waits for memory, so both stages work on many shortcuts side by side and let those waits overlap.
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
