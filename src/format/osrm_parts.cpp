#include "format/osrm_parts.hpp"

#include "geo/polyline.hpp"

namespace osmroute {

void write_waypoint_members(JsonWriter& json, const Waypoint& waypoint, WaypointStyle style) {
    if (style.have_segments) {
        json.list("nodes", waypoint.nodes);
        json.member("way", waypoint.way);
    }
    if (style.have_hints) json.member("hint", "");
    json.member("distance", Rounded{waypoint.metres, 2});
    json.member("name", waypoint.name);
    json.member("location", waypoint.location);
}

void write_waypoints(JsonWriter& json, std::string_view name, std::span<const Waypoint> waypoints,
                     WaypointStyle style) {
    if (style.are_skipped) return;
    json.list(name, waypoints,
              [&](const Waypoint& at) { json.object([&] { write_waypoint_members(json, at, style); }); });
}

void write_cost(JsonWriter& json, const Cost& cost) {
    json.member("weight", Rounded{cost.weight, 2});
    json.member("duration", Rounded{cost.seconds, 1});
    json.member("distance", Rounded{cost.metres, 1});
}

void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format) {
    if (format != GeometryFormat::geojson)
        return json.member("geometry", encode_polyline(line, format == GeometryFormat::polyline ? 5 : 6));
    json.object("geometry", [&] {
        json.member("type", "LineString");
        json.list("coordinates", line);
    });
}

}  // namespace osmroute
