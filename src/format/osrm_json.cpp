#include "format/osrm_json.hpp"

#include <functional>

#include "format/route_parts.hpp"
#include "format/words.hpp"
#include "geo/overview.hpp"
#include "geo/polyline.hpp"

namespace osmroute {
namespace {

void write_annotations(JsonWriter& json, const Leg& leg, Annotations wanted) {
    const auto write_each = [&](Annotation annotation, std::string_view name, int decimals, const auto& number_of) {
        if (!wanted.has(annotation)) return;
        json.list(name, leg.segments, [&](const Cost& cost) {
            json.value(Rounded{std::invoke(number_of, cost), decimals});
        });
    };
    if (wanted.has(Annotation::nodes)) json.list("nodes", leg.nodes);
    if (wanted.has(Annotation::ways)) json.list("ways", leg.ways);
    write_each(Annotation::distance, "distance", 2, &Cost::metres);
    write_each(Annotation::duration, "duration", 2, &Cost::seconds);
    write_each(Annotation::weight, "weight", 2, &Cost::weight);
    write_each(Annotation::speed, "speed", 1,
               [](const Cost& cost) { return cost.seconds > 0 ? cost.metres / cost.seconds : 0; });
    write_each(Annotation::datasources, "datasources", 0, [](const Cost& /*cost*/) { return 0.0; });
    if (wanted.has(Annotation::datasources)) {
        json.object("metadata", [&] { json.list("datasource_names", std::array{"profile"}); });
    }
}

void write_leg(JsonWriter& json, const Leg& leg, const RouteStyle& style) {
    json.object([&] {
        if (style.overview == Overview::by_legs) write_geometry(json, leg.geometry, style.geometries);
        json.list("steps", leg.steps,
                  [&](const Step& step) { write_step(json, leg, step, style.geometries, style.instructions); });
        json.member("summary", summary_of(leg));
        write_cost(json, leg.cost);
        if (style.annotations.any())
            json.object("annotation", [&] { write_annotations(json, leg, style.annotations); });
    });
}

void write_overview(JsonWriter& json, const Route& route, const RouteStyle& style) {
    if (style.overview != Overview::full && style.overview != Overview::simplified) return;
    const auto write = [&](std::span<const Coordinate> line) {
        write_geometry(json, style.overview == Overview::full ? line : overview_of(line), style.geometries);
    };
    route.legs.size() == 1 ? write(route.legs.front().geometry) : write(line_through(route));
}

void write_known_notices(JsonWriter& json, const Route& route, const RouteStyle& style) {
    // Most notices come from the path, so without it an empty list would promise too much.
    if (route.notices.empty() && !style.detail().path) return;
    write_notices(json, route.notices);
}

void write_trace(JsonWriter& json, std::span<const TraceStep> trace) {
    for (const SearchDirection direction : {SearchDirection::forward, SearchDirection::backward}) {
        json.list(word_for(direction), trace, [&](const TraceStep& step) {
            if (step.direction == direction) json.value(encode_polyline(step.line, 5));
        });
    }
}

}  // namespace

void write_route_members(JsonWriter& json, const Route& route, bool shortest, const RouteStyle& style) {
    write_overview(json, route, style);
    json.list("legs", route.legs, [&](const Leg& leg) { write_leg(json, leg, style); });
    json.member("weight_name", shortest ? "distance" : "routability");
    write_cost(json, route.cost);
    write_known_notices(json, route, style);
}

std::string route_json(const RouteResult& result, const RouteStyle& style) {
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.list("routes", result.routes, [&](const Route& route) {
            json.object([&] { write_route_members(json, route, result.shortest, style); });
        });
        write_waypoints(json, "waypoints", result.waypoints, style.waypoints);
        write_known_notices(json, result.routes.front(), style);
        json.object("search", [&] {
            json.member("algorithm", word_for(result.algorithm));
            json.member("settled", result.settled);
            if (style.trace) json.object("trace", [&] { write_trace(json, result.trace); });
        });
        if (!result.ties) return;
        json.object("ties", [&] {
            json.member("count", result.ties->count);
            json.member("too_many_to_count", !result.ties->count);
        });
    });
    return json.text();
}

std::string match_json(const MatchResult& result, const RouteStyle& style) {
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.list("matchings", result.matchings, [&](const Matching& matching) {
            json.object([&] {
                json.member("confidence", Rounded{matching.confidence, 3});
                write_route_members(json, matching.route, result.shortest, style);
                json.list("ways", matching.ways);
            });
        });
        if (style.waypoints.are_skipped) return;
        json.list("tracepoints", result.points, [&](const std::optional<MatchedPoint>& point) {
            if (!point) return json.value(std::nullopt);
            json.object([&] {
                write_waypoint_members(json, point->place, style.waypoints);
                json.member("matchings_index", point->matching);
                json.member("waypoint_index", point->waypoint);
                json.member("alternatives_count", point->alternatives);
            });
        });
    });
    return json.text();
}

std::string nearest_json(std::span<const Waypoint> waypoints, WaypointStyle style) {
    style.have_segments = true;
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        write_waypoints(json, "waypoints", waypoints, style);
    });
    return json.text();
}

}  // namespace osmroute
