#include <optional>

#include "checker/legality.hpp"
#include "checker/size_limits.hpp"

namespace osmroute::checker {
namespace {

enum class WayClass { unusable, motorway, street, track, busway, path, footway, steps, ferry };

WayClass classify(const Tags& tags) {
    const std::string_view highway = value_of(tags, "highway");
    if (is_one_of(highway, {"construction", "proposed"})) return WayClass::unusable;
    if (value_of(tags, "route") == "ferry") return WayClass::ferry;
    if (is_one_of(highway, {"motorway", "motorway_link"})) return WayClass::motorway;
    if (is_one_of(highway, {"trunk", "trunk_link", "primary", "primary_link", "secondary", "secondary_link", "tertiary",
                            "tertiary_link", "unclassified", "residential", "living_street", "service"})) {
        return WayClass::street;
    }
    if (is_one_of(highway, {"track", "road"})) return WayClass::track;
    if (highway == "busway") return WayClass::busway;
    if (is_one_of(highway, {"path", "cycleway"})) return WayClass::path;
    if (is_one_of(highway, {"footway", "pedestrian", "bridleway", "corridor", "platform", "elevator"})) {
        return WayClass::footway;
    }
    return highway == "steps" ? WayClass::steps : WayClass::unusable;
}

bool needs_mode_key(const Tags& tags, WayClass way_class, Traveller traveller) {
    if (way_class == WayClass::busway) return true;
    if (is_motorised(traveller)) return way_class == WayClass::path || way_class == WayClass::footway;
    if (way_class == WayClass::motorway || value_of(tags, "motorroad") == "yes") return true;
    return traveller == Traveller::bike && (way_class == WayClass::footway || way_class == WayClass::steps);
}

// Nothing if the value is absent or unknown.
std::optional<bool> oneway_value_allows(std::string_view value, Direction direction) {
    if (is_one_of(value, {"yes", "true", "1"})) return direction == Direction::forward;
    if (is_one_of(value, {"-1", "reverse"})) return direction == Direction::backward;
    if (is_one_of(value, {"no", "false", "0", "alternating"})) return true;
    if (value == "reversible") return false;
    return std::nullopt;
}

bool has_contraflow_for_bikes(const Tags& tags, Direction direction) {
    for (const std::string key : {"cycleway", "cycleway:left", "cycleway:right", "cycleway:both"}) {
        if (value_of(tags, key).starts_with("opposite")) return true;
        if (oneway_value_allows(value_of(tags, key + ":oneway"), direction).value_or(false)) return true;
    }
    const std::string directed_key = std::string{"bicycle"} + key_suffix(direction);
    return parse_permission(value_of(tags, directed_key), Traveller::bike) == Permission::granted;
}

bool oneway_allows(const Tags& tags, Traveller traveller, Direction direction) {
    if (traveller == Traveller::foot) return true;
    if (traveller == Traveller::bike && has_contraflow_for_bikes(tags, direction)) return true;
    for (const std::string& mode : mode_keys(traveller)) {
        if (const auto allowed = oneway_value_allows(value_of(tags, "oneway:" + mode), direction)) return *allowed;
    }
    const bool is_implied =
        value_of(tags, "highway") == "motorway" || is_one_of(value_of(tags, "junction"), {"roundabout", "circular"});
    return oneway_value_allows(value_of(tags, "oneway"), direction)
        .value_or(!is_implied || direction == Direction::forward);
}

Objection object_to_travelling(const Tags& tags, WayClass way_class, Traveller traveller, Direction direction) {
    if (way_class == WayClass::unusable || (way_class == WayClass::steps && is_motorised(traveller))) {
        return "highway class is unusable";
    }
    const Access access = decide_access(tags, traveller, direction);
    if (access.permission == Permission::denied) return "access tags close it";
    if (access.permission == Permission::dismount) return "bikes must be pushed";
    if (needs_mode_key(tags, way_class, traveller) && !access.allows_by_mode_key()) {
        return "highway class needs a mode key that allows it";
    }
    if (!oneway_allows(tags, traveller, direction)) return "one-way forbids this direction";
    return exceeded_limit(tags, traveller, direction);
}

Objection object_to_pushing(const Tags& tags, WayClass way_class, Direction direction) {
    const Permission permission = decide_access(tags, Traveller::bike, direction).permission;
    if (permission == Permission::denied) return "access tags close it to bikes, even pushed";
    if (permission == Permission::dismount && way_class != WayClass::unusable) return nullptr;
    if (object_to_travelling(tags, way_class, Traveller::foot, direction)) return "pushed where walking is forbidden";
    return nullptr;
}

bool gives_reason_to_avoid(const Tags& tags) {
    const bool has_special_key = std::any_of(tags.begin(), tags.end(), [](const auto& tag) {
        return is_one_of(tag.first, {"area", "hov", "impassable"}) || tag.first.starts_with("hov:");
    });
    return has_special_key || has_access_related_key(tags) || value_of(tags, "service") == "emergency_access" ||
           value_of(tags, "smoothness") == "impassable";
}

}  // namespace

bool is_part_of_network(const Tags& way_tags) { return classify(way_tags) != WayClass::unusable; }

WayVerdict judge_way(const Tags& tags) {
    const WayClass way_class = classify(tags);
    const bool is_road = way_class == WayClass::motorway || way_class == WayClass::street;
    const bool is_path = way_class == WayClass::path || value_of(tags, "highway") == "footway";
    const bool is_plain = !gives_reason_to_avoid(tags);

    WayVerdict verdict;
    for (const Traveller traveller : all_travellers) {
        verdict.is_ordinary[traveller] = is_plain && (is_road || (is_path && !is_motorised(traveller)));
        for (const Direction direction : both_directions) {
            verdict.travelling[traveller][direction] = object_to_travelling(tags, way_class, traveller, direction);
        }
    }
    for (const Direction direction : both_directions) {
        verdict.pushing[direction] = object_to_pushing(tags, way_class, direction);
    }
    return verdict;
}

}  // namespace osmroute::checker
