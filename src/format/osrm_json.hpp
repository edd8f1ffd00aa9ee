#pragma once

#include <osmroute/match.hpp>
#include <osmroute/route.hpp>

#include <initializer_list>
#include <span>
#include <string>

#include "format/osrm_parts.hpp"

/// Responses in the form of OSRM's HTTP API.
namespace osmroute {

enum class Overview { full, simplified, by_legs, none };

enum class Annotation { nodes, ways, distance, duration, weight, speed, datasources };

class Annotations {
  public:
    constexpr Annotations(std::initializer_list<Annotation> wanted = {}) {
        for (const Annotation annotation : wanted) add(annotation);
    }

    /// Those that OSRM has.
    static constexpr Annotations all() {
        using enum Annotation;
        return {nodes, distance, duration, weight, speed, datasources};
    }

    constexpr void add(Annotation annotation) { bits_ |= bit(annotation); }
    [[nodiscard]] bool has(Annotation annotation) const { return (bits_ & bit(annotation)) != 0; }
    [[nodiscard]] bool any() const { return bits_ != 0; }
    [[nodiscard]] bool need_costs() const { return bits_ >= bit(Annotation::distance); }

  private:
    static constexpr unsigned bit(Annotation annotation) { return 1U << static_cast<unsigned>(annotation); }

    unsigned bits_ = 0;
};

/// What a response holds of each route. The defaults are the command line's.
struct RouteStyle {
    bool steps = true;
    /// Each step in English.
    bool instructions = true;
    GeometryFormat geometries = GeometryFormat::geojson;
    Overview overview = Overview::full;
    Annotations annotations{Annotation::nodes, Annotation::ways};
    WaypointStyle waypoints{};
    bool trace = false;

    /// What the router must work out for it.
    [[nodiscard]] RouteDetail detail() const {
        return {.path = steps || overview != Overview::none || annotations.any(),
                .steps = steps,
                .segments = annotations.need_costs()};
    }
};

/// The members of one of OSRM's Route objects.
void write_route_members(JsonWriter& json, const Route& route, bool shortest, const RouteStyle& style);

std::string route_json(const RouteResult& result, const RouteStyle& style = {});

std::string match_json(const MatchResult& result, const RouteStyle& style = {});

std::string nearest_json(std::span<const Waypoint> waypoints, WaypointStyle style = {});

}  // namespace osmroute
