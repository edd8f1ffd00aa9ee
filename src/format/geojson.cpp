#include "format/geojson.hpp"

#include "format/geojson_parts.hpp"
#include "format/route_parts.hpp"
#include "format/words.hpp"

namespace osmroute {
namespace {

void write_polygons(JsonWriter& json, std::span<const Polygon> polygons) {
    json.member("type", "MultiPolygon");
    json.list("coordinates", polygons,
              [&](const Polygon& polygon) { json.array([&] { write_lines(json, polygon); }); });
}

void write_route_properties(JsonWriter& json, std::string_view kind, const Route& route, std::string_view profile) {
    json.member("kind", kind);
    json.member("profile", profile);
    json.member("distance_m", Rounded{route.cost.metres, 1});
    json.member("duration_s", Rounded{route.cost.seconds, 1});
    write_notices(json, route.notices);
}

void write_routes(JsonWriter& json, const RouteResult& result) {
    for (const Route& route : result.routes) {
        write_feature(
            json, [&] { write_line(json, line_through(route)); },
            [&] { write_route_properties(json, "route", route, result.profile); });
    }
}

void write_waypoints(JsonWriter& json, std::span<const Waypoint> waypoints) {
    for (const Waypoint& waypoint : waypoints) {
        write_feature(
            json, [&] { write_point(json, waypoint.location); },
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

std::string match_geojson(const MatchResult& result) {
    return collection([&](JsonWriter& json) {
        for (const Matching& matching : result.matchings) {
            write_feature(
                json, [&] { write_line(json, line_through(matching.route)); },
                [&] {
                    write_route_properties(json, "matching", matching.route, result.profile);
                    json.member("confidence", Rounded{matching.confidence, 3});
                    json.member("first_point", matching.first_point + 1);
                    json.member("last_point", matching.last_point + 1);
                    json.list("ways", matching.ways);
                });
        }
    });
}

std::string trip_geojson(const Trip& trip, std::span<const std::string> names) {
    return collection([&](JsonWriter& json) {
        write_routes(json, trip.travel);
        for (std::size_t place = 0; place < trip.order.size(); ++place) {
            const Waypoint& stop = trip.travel.waypoints[place];
            write_feature(
                json, [&] { write_point(json, stop.location); },
                [&] {
                    json.member("kind", "stop");
                    json.member("order", place + 1);
                    json.member("point", trip.order[place] + 1);
                    json.member("name", names[trip.order[place]]);
                    json.member("moved_m", Rounded{stop.metres, 1});
                });
        }
    });
}

std::string waypoints_geojson(std::span<const Waypoint> waypoints) {
    return collection([&](JsonWriter& json) { write_waypoints(json, waypoints); });
}

std::string isochrone_geojson(const Isochrone& isochrone) {
    const auto write_features = [&](JsonWriter& json) {
        for (const Contour& contour : isochrone.contours) {
            write_feature(
                json, [&] { write_polygons(json, contour.polygons); },
                [&] {
                    json.member("kind", "isochrone");
                    json.member(word_for(isochrone.unit), Rounded{contour.limit, 6});
                    json.member("profile", isochrone.profile);
                    json.member("direction", isochrone.towards_point ? "to" : "from");
                });
        }
        for (const ReachedStreet& street : isochrone.streets) {
            write_feature(
                json, [&] { write_line(json, street.line); },
                [&] {
                    json.member("kind", "street");
                    json.member("way", street.way);
                    json.member("start", Rounded{street.from, 3});
                    json.member("end", Rounded{street.to, 3});
                });
        }
    };
    return collection(write_features, [&](JsonWriter& json) {
        json.member("origin", isochrone.waypoint.location);
        write_notices(json, isochrone.notices);
    });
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
