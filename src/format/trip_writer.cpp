#include "format/trip_writer.hpp"

#include <fmt/core.h>

#include "format/csv_writer.hpp"
#include "format/gpx.hpp"

namespace osmroute {
namespace {

/// Some clients pick these members by position, so they stand as OSRM has them.
void write_stop(JsonWriter& json, const Waypoint& waypoint, std::size_t place, bool has_hint) {
    json.object([&] {
        json.member("waypoint_index", place);
        write_waypoint_members(json, waypoint, {});
        if (has_hint) json.member("hint", "");
        json.member("trips_index", 0);
    });
}

}  // namespace

std::string trip_json(const Trip& trip, const RouteStyle& style) {
    std::vector<std::size_t> places(trip.order.size());
    for (std::size_t place = 0; place < places.size(); ++place) places[trip.order[place]] = place;
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.array("trips",
                   [&] { json.object([&] { write_route_members(json, trip.route(), trip.travel.shortest, style); }); });
        if (style.waypoints.are_skipped) return;
        json.list("waypoints", places, [&](std::size_t place) {
            write_stop(json, trip.travel.waypoints[place], place, style.waypoints.have_hints);
        });
    });
    return json.text();
}

std::string trip_csv(const Trip& trip, const NamedPoints& stops) {
    std::string out = "order,point,name,lat,lon,distance_m,duration_s,total_distance_m,total_duration_s\n";
    Cost total;
    for (std::size_t place = 0; place <= trip.route().legs.size(); ++place) {
        const std::size_t stop = trip.order[place % trip.order.size()];
        const Cost leg = place == 0 ? Cost{} : trip.route().legs[place - 1].cost;
        total.metres += leg.metres;
        total.seconds += leg.seconds;
        out += fmt::format("{},{},", place + 1, stop + 1);
        append_cell(out, stops.names[stop]);
        out += fmt::format(",{},{},{},{},{},{}\n", decimal(stops.points[stop].lat, 7, Zeros::drop),
                           decimal(stops.points[stop].lon, 7, Zeros::drop), decimal(leg.metres, 1),
                           decimal(leg.seconds, 1), decimal(total.metres, 1), decimal(total.seconds, 1));
    }
    return out;
}

std::string trip_gpx(const Trip& trip, const NamedPoints& stops) {
    std::vector<Waypoint> named = trip.travel.waypoints;
    for (std::size_t place = 0; place < named.size(); ++place) named[place].name = stops.names[trip.order[place]];
    return gpx(named, trip.travel.routes);
}

}  // namespace osmroute
