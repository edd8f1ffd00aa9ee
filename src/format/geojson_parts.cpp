#include "format/geojson_parts.hpp"

#include <cmath>
#include <vector>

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

}  // namespace

void write_line(JsonWriter& json, std::span<const Coordinate> line) {
    const auto parts = cut_at_antimeridian(line);
    json.member("type", parts.size() == 1 ? "LineString" : "MultiLineString");
    if (parts.size() == 1) return json.list("coordinates", line);
    json.array("coordinates", [&] { write_lines(json, parts); });
}

void write_lines(JsonWriter& json, std::span<const std::vector<Coordinate>> lines) {
    for (const std::vector<Coordinate>& line : lines) {
        json.array([&] {
            for (const Coordinate at : line) json.value(at);
        });
    }
}

}  // namespace osmroute
