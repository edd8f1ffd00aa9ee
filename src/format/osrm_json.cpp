#include "format/osrm_json.hpp"

#include "format/osrm_parts.hpp"
#include "format/route_parts.hpp"
#include "format/words.hpp"

namespace osmroute {
namespace {

void write_route(JsonWriter& json, const Route& route, bool shortest) {
    json.object([&] {
        write_geometry(json, line_through(route), GeometryFormat::geojson);
        json.list("legs", route.legs, [&](const Leg& leg) {
            json.object([&] {
                json.list("steps", leg.steps, [&](const Step& step) {
                    write_step(json, leg, step, GeometryFormat::geojson, /*with_instruction=*/true);
                });
                json.member("summary", summary_of(leg));
                write_cost(json, leg.cost);
                json.object("annotation", [&] {
                    json.list("nodes", leg.nodes);
                    json.list("ways", leg.ways);
                });
            });
        });
        json.member("weight_name", shortest ? "distance" : "routability");
        write_cost(json, route.cost);
        json.list("notices", route.notices, [&](const Notice& notice) { json.value(notice.text); });
    });
}

}  // namespace

std::string route_json(const RouteResult& result) {
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.list("routes", result.routes, [&](const Route& route) { write_route(json, route, result.shortest); });
        json.list("waypoints", result.waypoints, [&](const Waypoint& at) { write_waypoint(json, at, false); });
        json.list("notices", result.routes.front().notices, [&](const Notice& notice) { json.value(notice.text); });
        json.object("search", [&] {
            json.member("algorithm", word_for(result.algorithm));
            json.member("settled", result.settled);
        });
        if (!result.ties) return;
        json.object("ties", [&] {
            json.member("count", result.ties->count);
            json.member("too_many_to_count", !result.ties->count);
        });
    });
    return json.text();
}

std::string nearest_json(std::span<const Waypoint> waypoints) {
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.list("waypoints", waypoints, [&](const Waypoint& at) { write_waypoint(json, at, true); });
    });
    return json.text();
}

}  // namespace osmroute
