#include "format/osrm_parts.hpp"

#include "geo/polyline.hpp"

namespace osmroute {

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

void write_waypoint(JsonWriter& json, const Waypoint& waypoint, bool with_segment) {
    json.object([&] {
        if (with_segment) {
            json.list("nodes", waypoint.nodes);
            json.member("way", waypoint.way);
        }
        json.member("distance", Rounded{waypoint.metres, 2});
        json.member("name", waypoint.name);
        json.member("location", waypoint.location);
    });
}

}  // namespace osmroute
