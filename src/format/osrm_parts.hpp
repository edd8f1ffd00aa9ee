#pragma once

#include <osmroute/route.hpp>

#include <span>

#include "format/json_writer.hpp"

/// What several of OSRM's responses are made of.
namespace osmroute {

enum class GeometryFormat { geojson, polyline, polyline6 };

/// The members `weight`, `duration` and `distance`.
void write_cost(JsonWriter& json, const Cost& cost);

/// The member `geometry`.
void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format);

void write_waypoint(JsonWriter& json, const Waypoint& waypoint, bool with_segment);

/// One of OSRM's RouteStep objects. `with_instruction` adds the English sentence as `maneuver.instruction`.
void write_step(JsonWriter& json, const Leg& leg, const Step& step, GeometryFormat format,
                bool with_instruction = false);

}  // namespace osmroute
