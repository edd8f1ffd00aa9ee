#pragma once

#include <span>
#include <string>
#include <vector>

#include "format/json_writer.hpp"
#include "format/route_parts.hpp"

namespace osmroute {

/// The members of a LineString, or of a MultiLineString where it crosses the antimeridian.
void write_line(JsonWriter& json, std::span<const Coordinate> line);

/// An array of positions for each line.
void write_lines(JsonWriter& json, std::span<const std::vector<Coordinate>> lines);

inline void write_point(JsonWriter& json, Coordinate at) {
    json.member("type", "Point");
    json.member("coordinates", at);
}

void write_feature(JsonWriter& json, const auto& write_geometry, const auto& write_properties) {
    json.object([&] {
        json.member("type", "Feature");
        json.object("properties", write_properties);
        json.object("geometry", write_geometry);
    });
}

std::string collection(const auto& write_features, const auto&... write_members) {
    JsonWriter json;
    json.object([&] {
        json.member("type", "FeatureCollection");
        json.member("attribution", kCredit);
        (write_members(json), ...);
        json.array("features", [&] { write_features(json); });
    });
    return json.text();
}

}  // namespace osmroute
