#include "guidance/lanes.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "guidance/signs.hpp"

namespace osmroute {
namespace {

using enum Modifier;

/// In the order of `Modifier`.
constexpr auto kArrows = std::to_array<std::string_view>(
    {"reverse", "sharp_right", "right", "slight_right", "through", "slight_left", "left", "sharp_left"});

Lane read_lane(std::string_view arrows) {
    Lane lane{};
    while (!arrows.empty()) {
        const auto* const arrow = std::ranges::find(kArrows, trimmed(take_part(arrows, ';')));
        if (arrow != kArrows.end()) lane.arrows |= static_cast<std::uint8_t>(1U << (arrow - kArrows.begin()));
    }
    return lane;
}

/// The arrows that may stand for a turn, the likeliest first.
std::array<Modifier, 4> arrows_for(Modifier turn, DrivingSide side) {
    switch (turn) {
        case uturn:
            return side == DrivingSide::right ? std::array{uturn, sharp_left, left, left}
                                              : std::array{uturn, sharp_right, right, right};
        case sharp_right:
            return {sharp_right, right, slight_right, slight_right};
        case right:
            return {right, sharp_right, slight_right, slight_right};
        case slight_right:
            return {slight_right, right, straight, straight};
        case slight_left:
            return {slight_left, left, straight, straight};
        case left:
            return {left, sharp_left, slight_left, slight_left};
        case sharp_left:
            return {sharp_left, left, slight_left, slight_left};
        case straight:
            break;
    }
    return {straight, slight_left, slight_right, slight_right};
}

}  // namespace

std::string_view lane_arrows(const Network& network, DirectedEdge edge) {
    return directed_value(network.names(edge_of(edge)), "turn:lanes", direction_of(edge));
}

Lanes lanes_for(std::string_view arrows, Modifier turn, DrivingSide side) {
    if (arrows.empty()) return {};
    Lanes lanes;
    for (auto count = std::ranges::count(arrows, '|') + 1; count > 0; --count) {
        if (lanes.full()) return {};
        lanes.push_back(read_lane(take_part(arrows, '|')));
    }
    for (const Modifier arrow : arrows_for(turn, side)) {
        for (Lane& lane : lanes) lane.is_valid = lane.shows(arrow) || (arrow == straight && lane.arrows == 0);
        if (std::ranges::any_of(lanes, &Lane::is_valid)) return lanes;
    }
    return {};
}

}  // namespace osmroute
