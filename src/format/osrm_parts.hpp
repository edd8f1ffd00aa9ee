#pragma once

#include <osmroute/route.hpp>

#include <span>

#include "format/json_writer.hpp"

/// What several of OSRM's responses are made of.
namespace osmroute {

enum class GeometryFormat { geojson, polyline, polyline6 };

struct WaypointStyle {
    bool are_skipped = false;
    /// Ours are empty, and are there for clients that expect one.
    bool have_hints = false;
    /// The OSM nodes and way.
    bool have_segments = false;
};

/// The members of one of OSRM's Waypoint objects.
void write_waypoint_members(JsonWriter& json, const Waypoint& waypoint, WaypointStyle style);

/// A member that lists them, unless they are skipped.
void write_waypoints(JsonWriter& json, std::string_view name, std::span<const Waypoint> waypoints, WaypointStyle style);

/// The members `weight`, `duration` and `distance`.
void write_cost(JsonWriter& json, const Cost& cost);

/// The member `geometry`.
void write_geometry(JsonWriter& json, std::span<const Coordinate> line, GeometryFormat format);

/// One of OSRM's RouteStep objects. `with_instruction` adds the English sentence as `maneuver.instruction`.
void write_step(JsonWriter& json, const Leg& leg, const Step& step, GeometryFormat format, bool with_instruction);

}  // namespace osmroute
