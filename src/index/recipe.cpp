#include "index/recipe.hpp"

#include <array>

namespace osmroute {

Totals totals_of(const TurnGraph& graph, Metric metric, std::span<const Split> splits, Shortcut shortcut) {
    if (is_split(shortcut.recipe)) {
        const Split& split = splits[raw(shortcut.recipe) ^ kSplitFlag];
        return totals_of(graph, metric, splits, {shortcut.tail, split.first}) +
               totals_of(graph, metric, splits, {split.middle, split.second});
    }
    Totals totals;
    for (std::uint32_t turns = raw(shortcut.recipe); turns > 1;) {
        const Arc& arc = take_turn(graph, shortcut.tail, turns);
        totals += graph.totals_of(std::exchange(shortcut.tail, arc.other_end), arc, metric);
    }
    return totals;
}

// Each step waits for memory, so both stages work on many shortcuts side by side and let those waits overlap.
void Unpacker::append(const TurnGraph& graph, std::span<const Split> splits, std::vector<Shortcut>& shortcuts,
                      std::vector<VertexId>& path) {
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

    constexpr std::size_t kLanes = 32;
    constexpr std::size_t kMostTurns = 31;
    std::array<std::array<VertexId, kMostTurns + 1>, kLanes> heads;
    std::array<std::uint8_t, kLanes> lengths;
    std::array<std::uint8_t, kLanes> busy;
    path.reserve(path.size() + 20 * shortcuts.size());
    for (std::size_t start = 0; start < shortcuts.size(); start += kLanes) {
        Shortcut* const lanes = shortcuts.data() + start;
        const std::size_t count = std::min(kLanes, shortcuts.size() - start);
        for (std::uint8_t lane = 0; lane < count; ++lane) busy[lane] = lane;
        for (std::size_t step = 0, left = count; left > 0; ++step) {
            for (const std::uint8_t lane : std::span(busy.data(), std::exchange(left, 0))) {
                std::uint32_t turns = raw(lanes[lane].recipe);
                const VertexId head = take_turn(graph, lanes[lane].tail, turns).other_end;
                lanes[lane] = {head, Recipe{turns}};
                heads[lane][step] = head;
                lengths[lane] = static_cast<std::uint8_t>(step + 1);
                busy[left] = lane;
                left += turns > 1 ? 1 : 0;
            }
        }
        for (std::size_t lane = 0; lane < count; ++lane)
            path.insert(path.end(), heads[lane].data(), heads[lane].data() + lengths[lane]);
    }
}

}  // namespace osmroute
