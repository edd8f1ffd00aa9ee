#include "server/general_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "geo/area.hpp"
#include "geo/coordinate.hpp"
#include "geo/polyline.hpp"
#include "server/refusal.hpp"
#include "server/rule_options.hpp"
#include "services/stops.hpp"

namespace osmroute {

template <>
struct Words<PointRule::Approach> {
    static constexpr auto kAll = std::to_array<std::string_view>({"unrestricted", "curb", "opposite"});
};

}  // namespace osmroute

namespace osmroute::server {
namespace {

std::vector<Coordinate> read_polyline(const Value& value) {
    for (const auto& [opening, decimals] : {std::pair<std::string_view, int>{"polyline(", 5}, {"polyline6(", 6}}) {
        if (!value.text.starts_with(opening) || !value.text.ends_with(')')) continue;
        const std::string_view inside(value.text.begin() + opening.size(), value.text.end() - 1);
        if (std::optional<std::vector<Coordinate>> line = decode_polyline(inside, decimals)) return std::move(*line);
    }
    value.refuse("an encoded polyline in polyline(...) or polyline6(...)");
}

std::vector<Coordinate> read_pairs(const Value& value) {
    std::vector<Coordinate> points;
    points.reserve(2 + value.text.size() / 16);
    value.for_each(";", [&](const Value& pair) {
        const std::size_t comma = pair.text.find(',');
        const std::optional<double> lon = parse_number(pair.text.substr(0, comma));
        const std::optional<double> lat = parse_number(pair.text.substr(comma + 1));
        if (comma == std::string_view::npos || !lon || !lat) pair.refuse("a point as longitude,latitude");
        points.push_back({*lat, *lon});
    });
    return points;
}

std::vector<Coordinate> read_points(Query& query, std::size_t least, std::size_t most) {
    const std::optional<Value> value = query.take("coordinates");
    if (!value) throw Refusal(kInvalidQuery, "coordinates: they are missing");
    std::vector<Coordinate> points = value->text.starts_with("polyline") ? read_polyline(*value) : read_pairs(*value);
    if (points.size() < least || points.size() > most) {
        throw Refusal(points.size() < least || least == most ? kInvalidOptions : kTooBig,
                      fmt::format("coordinates: this service takes {}, not {}",
                                  least == most ? std::to_string(least) : fmt::format("from {} to {}", least, most),
                                  points.size()));
    }
    if (const auto stray = std::ranges::find_if_not(points, is_on_earth); stray != points.end()) {
        throw Refusal(kInvalidValue,
                      fmt::format("coordinates: {},{} is out of range; longitude comes first, from -180 to "
                                  "180, then latitude, from -90 to 90",
                                  stray->lon, stray->lat));
    }
    return points;
}

void read_radius(const Value& value, PointRule& rule) {
    const double metres = value.text == "unlimited" ? kAnyMetres : value.number();
    if (metres < 0) throw Refusal(kInvalidOptions, fmt::format("radiuses: {} is below 0", cited(value.text)));
    rule.radius_metres = std::min(metres, kAnyMetres);
}

void read_bearing(const Value& value, PointRule& rule) {
    const std::size_t comma = value.text.find(',');
    if (comma == std::string_view::npos) value.refuse("a bearing as degrees,range");
    const double degrees = Value{value.name, value.text.substr(0, comma)}.number();
    const double range = Value{value.name, value.text.substr(comma + 1)}.number();
    if (degrees < 0 || degrees > 360 || range < 0 || range > 180) {
        throw Refusal(kInvalidOptions,
                      fmt::format("bearings: {} is not from 0 to 360 with a range from 0 to 180", cited(value.text)));
    }
    rule.bearing = {degrees, range};
}

void read_approach(const Value& value, PointRule& rule) { rule.approach = value.choice<PointRule::Approach>(); }

/// An option with an element for each point, where an empty element leaves the default.
void read_for_each_point(const std::optional<Value>& list, GeneralOptions& general,
                         void (*read)(const Value&, PointRule&)) {
    if (!list || list->text.empty()) return;
    const auto count = static_cast<std::size_t>(std::ranges::count(list->text, ';')) + 1;
    if (count != general.points.size()) {
        throw Refusal(kInvalidOptions, fmt::format("{}: there are {} for {} coordinates; give one for each", list->name,
                                                   count, general.points.size()));
    }
    general.rules.resize(count);
    auto rule = general.rules.begin();
    list->for_each(";", [&](const Value& element) {
        if (!element.text.empty()) read(element, *rule);
        ++rule;
    });
}

void read_rules(Query& query, GeneralOptions& general) {
    read_for_each_point(query.take("radiuses"), general, read_radius);
    read_for_each_point(query.take("bearings"), general, read_bearing);
    read_for_each_point(query.take("approaches"), general, read_approach);
    static constexpr auto kSnappings = std::to_array<std::string_view>({"default", "any"});
    if (const std::optional<Value> snapping = query.take("snapping"); snapping && snapping->one_of(kSnappings) == 1) {
        general.rules.resize(general.points.size());
        for (PointRule& rule : general.rules) rule.may_leave_island = false;
    }
}

bool snaps_far(const GeneralOptions& general, const Extent& extent) {
    constexpr double kNearMetres = 2000;
    for (std::size_t i = 0; i < general.points.size(); ++i) {
        const PointRule rule = rule_for(general.rules, i);
        const bool is_wide = rule.radius_metres.value_or(general.options.max_snap_metres) > kNearMetres;
        if (is_wide && (rule.bearing || !extent.contains(general.points[i]))) return true;
    }
    return false;
}

void read_search_options(Query& query, const ProfileMap& profile, GeneralOptions& general) {
    Options& options = general.options;
    options.shortest = query.flag("shortest", false);
    options.algorithm = query.choice("algorithm", options.algorithm);
    options.heuristic = query.choice("heuristic", options.heuristic);
    options.rules = read_request_rules(query);
    if (!options.rules.empty() && options.algorithm == Algorithm::index) {
        throw Refusal(kInvalidValue, "algorithm: the index cannot serve closures, sizes or a departure; use auto");
    }
    general.needs_search = options.shortest || profile.index() == nullptr || options.algorithm == Algorithm::astar ||
                           options.algorithm == Algorithm::dijkstra || !options.rules.empty();
    if (general.needs_search && options.algorithm == Algorithm::index) {
        throw Refusal(kInvalidValue, options.shortest ? "algorithm: the index cannot serve shortest=true; use auto"
                                                      : "algorithm: the map has no index; use auto");
    }
}

}  // namespace

GeneralOptions read_general_options(Query& query, const Call& call, std::size_t least, std::size_t most) {
    const ProfileMap& profile = call.served.profile(query.profile());
    GeneralOptions general;
    general.options.profile = profile.name();
    general.options.max_snap_metres = call.settings.max_snap_metres;
    general.points = read_points(query, least, most);
    read_rules(query, general);
    general.snaps_far = snaps_far(general, profile.graph().network.extent);
    read_search_options(query, profile, general);
    query.take("hints");  // They only save work, and never change an answer.
    general.waypoints = {.are_skipped = query.flag("skip_waypoints", false),
                         .have_hints = query.flag("generate_hints", true)};
    if (const std::optional<Value> format = query.take("format"); format && format->text != "json") {
        throw Refusal(kNotImplemented, fmt::format("format: there is no {}; use json", cited(format->text)));
    }
    return general;
}

std::vector<std::size_t> read_waypoints(Query& query, std::size_t point_count) {
    const std::optional<Value> value = query.take("waypoints");
    if (!value) return {};
    std::vector<std::size_t> indices = value->indices(point_count);
    if (!are_waypoints(indices, point_count)) {
        throw Refusal(kInvalidValue, fmt::format("waypoints: they must rise from 0 to {}", point_count - 1));
    }
    return indices;
}

double only_radius(const GeneralOptions& general, std::size_t index, std::string_view asked) {
    const PointRule rule = rule_for(general.rules, index);
    if (rule.bearing || rule.approach != PointRule::Approach::unrestricted || !rule.may_leave_island) {
        throw Refusal(kInvalidValue, fmt::format("bearings, approaches, snapping: {} has none of these", asked));
    }
    return rule.radius_metres.value_or(general.options.max_snap_metres);
}

void refuse_point(const ServedMap& served, std::size_t index, Coordinate point, const Options& options,
                  const PointRule& rule) {
    if (const auto& areas = options.rules.closed_areas; !areas.empty() && Area(areas).contains(to_point(point))) {
        throw Refusal(kNoSegment, fmt::format("avoid_area: a closed area contains coordinate {}", index),
                      fmt::format("Move {},{} out of the area, or change the area", point.lon, point.lat));
    }
    const Extent& extent = served.roads().network().extent;
    const bool looks_swapped = !extent.contains(point) && extent.contains({point.lon, point.lat});
    // Clients read the index from the end of this very message.
    throw Refusal(kNoSegment, fmt::format("Could not find a matching segment for coordinate {}", index),
                  fmt::format("No road for {} is within {:g} m of {},{}{}. The map covers {}. {}", options.profile,
                              rule.radius_metres.value_or(options.max_snap_metres), point.lon, point.lat,
                              rule.bearing ? " on that bearing" : "", to_string(extent),
                              looks_swapped ? "The point looks swapped: longitude comes first"
                                            : "Check the point, or allow more with radiuses"));
}

void refuse_point(const ServedMap& served, const GeneralOptions& general, std::size_t index) {
    refuse_point(served, index, general.points[index], general.options, rule_for(general.rules, index));
}

}  // namespace osmroute::server
