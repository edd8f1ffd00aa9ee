#include "format/geojson.hpp"

#include <cmath>

#include "format/json_writer.hpp"
#include "format/route_parts.hpp"
#include "format/words.hpp"

namespace osmroute {
namespace {

/// GeoJSON draws straight between longitudes, so a line that crosses the antimeridian is cut there.
std::vector<std::vector<Coordinate>> cut_at_antimeridian(std::span<const Coordinate> line) {
    std::vector<std::vector<Coordinate>> parts(1);
    for (const Coordinate to : line) {
        if (!parts.back().empty() && std::abs(to.lon - parts.back().back().lon) > 180) {
            const Coordinate from = parts.back().back();
            const double edge = std::copysign(180, from.lon);
            const double span = to.lon + 2 * edge - from.lon;
            const double lat = from.lat + (span == 0 ? 0 : (to.lat - from.lat) * (edge - from.lon) / span);
            parts.back().push_back({lat, edge});
            parts.push_back({{lat, -edge}});
        }
        parts.back().push_back(to);
    }
    return parts;
}

void write_line(JsonWriter& json, std::span<const Coordinate> line) {
    const auto parts = cut_at_antimeridian(line);
    json.member("type", parts.size() == 1 ? "LineString" : "MultiLineString");
    if (parts.size() == 1) return json.list("coordinates", line);
    json.list("coordinates", parts, [&](const auto& part) {
        json.array([&] {
            for (const Coordinate at : part) json.value(at);
        });
    });
}

void write_feature(JsonWriter& json, const auto& write_geometry, const auto& write_properties) {
    json.object([&] {
        json.member("type", "Feature");
        json.object("properties", write_properties);
        json.object("geometry", write_geometry);
    });
}

std::string collection(const auto& write_features) {
    JsonWriter json;
    json.object([&] {
        json.member("type", "FeatureCollection");
        json.member("attribution", kCredit);
        json.array("features", [&] { write_features(json); });
    });
    return json.text();
}

void write_routes(JsonWriter& json, const RouteResult& result) {
    for (const Route& route : result.routes) {
        write_feature(
            json, [&] { write_line(json, line_through(route)); },
            [&] {
                json.member("kind", "route");
                json.member("profile", result.profile);
                json.member("distance_m", Rounded{route.cost.metres, 1});
                json.member("duration_s", Rounded{route.cost.seconds, 1});
                json.list("notices", route.notices, [&](const Notice& notice) { json.value(notice.text); });
            });
    }
}

void write_waypoints(JsonWriter& json, std::span<const Waypoint> waypoints) {
    for (const Waypoint& waypoint : waypoints) {
        write_feature(
            json,
            [&] {
                json.member("type", "Point");
                json.member("coordinates", waypoint.location);
            },
            [&] {
                json.member("kind", "waypoint");
                json.member("name", waypoint.name);
                json.member("way", waypoint.way);
                json.member("moved_m", Rounded{waypoint.metres, 1});
            });
    }
}

}  // namespace

std::string route_geojson(const RouteResult& result) {
    return collection([&](JsonWriter& json) {
        write_routes(json, result);
        write_waypoints(json, result.waypoints);
    });
}

std::string waypoints_geojson(std::span<const Waypoint> waypoints) {
    return collection([&](JsonWriter& json) { write_waypoints(json, waypoints); });
}

std::string trace_geojson(const RouteResult& result) {
    return collection([&](JsonWriter& json) {
        std::size_t number = 0;
        for (const TraceStep& step : result.trace) {
            write_feature(
                json, [&] { write_line(json, step.line); },
                [&] {
                    json.member("kind", "settled");
                    json.member("step", ++number);
                    json.member("direction", word_for(step.direction));
                    json.member("vertex", step.vertex);
                    json.member("cost", Rounded{step.cost, 2});
                    json.member("bound", Rounded{step.bound, 2});
                    json.member("total", Rounded{step.cost + step.bound, 2});
                    json.member("predecessor", step.predecessor);
                    json.member("way", step.way);
                });
        }
        write_routes(json, result);
    });
}

}  // namespace osmroute
