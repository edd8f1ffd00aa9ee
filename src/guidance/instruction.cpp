#include <fmt/core.h>
#include <osmroute/route.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "guidance/maneuver.hpp"

namespace osmroute {
namespace {

using enum ManeuverType;

/// What to call a way that has no name. Nothing for an ordinary road.
std::string_view kind_of_way(const Step& step) {
    using Entry = std::pair<std::string_view, std::string_view>;
    static constexpr auto kKinds = std::to_array<Entry>({{"motorway", "the motorway"},
                                                         {"service", "the service road"},
                                                         {"track", "the track"},
                                                         {"path", "the path"},
                                                         {"footway", "the footpath"},
                                                         {"cycleway", "the cycle path"},
                                                         {"bridleway", "the bridleway"},
                                                         {"steps", "the steps"},
                                                         {"pedestrian", "the pedestrian street"},
                                                         {"corridor", "the corridor"},
                                                         {"platform", "the platform"},
                                                         {"elevator", "the lift"}});
    if (step.footway == "sidewalk") return "the pavement";
    if (step.footway == "crossing") return "the crossing";
    const auto* const kind = std::ranges::find(kKinds, step.road_class, &Entry::first);
    return kind == kKinds.end() ? "" : kind->second;
}

/// As " onto High Street", or nothing if there is nothing to call the road.
std::string road(std::string_view preposition, const Step& step) {
    std::string label = road_label(step);
    if (label.empty()) label = kind_of_way(step);
    return label.empty() ? "" : fmt::format(" {} {}", preposition, label);
}

std::string towards(const Step& step) { return step.destinations.empty() ? "" : " towards " + step.destinations; }

std::string onto(const Step& step) { return road("onto", step) + towards(step); }

std::string_view compass_point(int bearing) {
    static constexpr auto kPoints = std::to_array<std::string_view>(
        {"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"});
    return kPoints[static_cast<std::size_t>((2 * bearing + 45) / 90) % kPoints.size()];
}

std::string ordinal(int number) {
    static constexpr auto kEndings = std::to_array<std::string_view>({"th", "st", "nd", "rd"});
    const bool is_regular = number % 10 > 3 || number % 100 / 10 == 1;
    return fmt::format("{}{}", number, kEndings[is_regular ? 0 : static_cast<std::size_t>(number % 10)]);
}

std::string_view side_of(Modifier modifier) { return is_to_left(modifier) ? "left" : "right"; }

/// " on the left", or nothing for what lies straight ahead.
std::string on_side(Modifier modifier) {
    return is_to_left(modifier) || is_to_right(modifier) ? fmt::format(" on the {}", side_of(modifier)) : "";
}

std::string verb_for(Modifier modifier) {
    static constexpr auto kVerbs =
        std::to_array<std::string_view>({"make a U-turn", "turn sharp right", "turn right", "bear right",
                                         "go straight on", "bear left", "turn left", "turn sharp left"});
    return std::string(kVerbs[static_cast<std::size_t>(modifier)]);
}

std::string round_the_ring(const Step& step) {
    const std::string ring = step.rotary_name.empty() ? "the roundabout" : step.rotary_name;
    if (step.exit == 0) return "enter " + ring;
    return fmt::format("at {}, take the {} exit{}", ring, ordinal(step.exit), onto(step));
}

std::string action(const Step& step) {
    const Modifier modifier = step.modifier.value_or(Modifier::straight);
    if (step.type == arrive) return "arrive at your destination" + on_side(modifier);
    if (step.mode == TravelMode::ferry && step.type != continue_on) {
        const std::string label = road_label(step);
        return "take the ferry" + (label.empty() ? "" : " " + label) + towards(step);
    }
    switch (step.type) {
        case depart:
            return fmt::format("head {}{}", compass_point(step.bearing_after), road("on", step));
        case new_name:
        case notification:
            if (step.road_class == "steps" && road_label(step).empty()) return "take the steps";
            return (is_ahead(modifier) ? "continue" : fmt::format("follow the way {}", side_of(modifier))) + onto(step);
        case merge:
            return fmt::format("merge {}{}", side_of(modifier), onto(step));
        case on_ramp:
            return "take the ramp" + on_side(modifier) + onto(step);
        case off_ramp:
            return (step.exits.empty() ? "take the exit" : "take exit " + step.exits) + on_side(modifier) + onto(step);
        case fork:
            return fmt::format("keep {} at the fork{}{}",
                               modifier == Modifier::straight ? "to the middle" : side_of(modifier),
                               step.exits.empty() ? "" : " for exit " + step.exits, onto(step));
        case end_of_road:
            return (step.mode == TravelMode::driving ? "at the end of the road, " : "at the end, ") +
                   verb_for(modifier) + onto(step);
        case continue_on:
            return verb_for(modifier) + road(modifier == Modifier::uturn ? "and go back along" : "to stay on", step) +
                   towards(step);
        case roundabout:
        case rotary:
            return round_the_ring(step);
        case roundabout_turn:
            return "at the roundabout, " + verb_for(modifier) + onto(step);
        case exit_roundabout:
        case exit_rotary:
            return "leave the roundabout" + onto(step);
        case turn:
        case arrive:
            break;
    }
    return verb_for(modifier) + onto(step);
}

/// Nothing where any lane will do, or where those that will are not side by side.
std::string lane_advice(const Lanes& lanes) {
    const auto* const first = std::ranges::find(lanes, true, &Lane::is_valid);
    const auto* const end = std::ranges::find(first, lanes.end(), false, &Lane::is_valid);
    const auto count = static_cast<int>(end - first);
    if (count == std::ssize(lanes) || std::ranges::any_of(end, lanes.end(), &Lane::is_valid)) return "";
    const auto to_left = static_cast<int>(first - lanes.begin());
    const auto to_right = static_cast<int>(lanes.end() - end);
    if (to_left == 0 || to_right == 0 || to_left == to_right) {
        const char* const place = to_left == 0 ? "left" : (to_right == 0 ? "right" : "middle");
        return count == 1 ? fmt::format(", using the {} lane", place)
                          : fmt::format(", using the {} {} lanes", count, place);
    }
    return count == 1 ? fmt::format(", using the {} lane from the left", ordinal(to_left + 1))
                      : fmt::format(", using lanes {} to {} from the left", to_left + 1, to_left + count);
}

}  // namespace

std::string road_label(const Step& step) {
    if (step.name.empty() || step.ref.empty()) return step.name + step.ref;
    return step.name + " (" + step.ref + ")";
}

std::string instruction(const Step& step) {
    std::string text = action(step);
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
    if (!step.intersections.empty()) text += lane_advice(step.intersections.front().lanes);
    if (step.mode == TravelMode::pushing_bike && step.type != arrive) text += ", pushing the bike";
    return text;
}

}  // namespace osmroute
