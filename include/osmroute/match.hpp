#pragma once

#include <osmroute/coordinate.hpp>
#include <osmroute/route.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace osmroute {

/// One reading of a GPS receiver.
struct TracePoint {
    Coordinate at{};
    /// From any fixed moment. It may not run backwards within a part.
    std::optional<double> seconds{};
    /// The standard deviation of the position. The default is estimated from the trace.
    std::optional<double> accuracy_metres{};
    /// It starts a new track or segment, which is never joined to the one before.
    bool starts_part = false;
};

struct MatchRequest {
    std::vector<TracePoint> points{};
    Options options{};
    /// Empty, or one for each point.
    std::vector<PointRule> rules{};
    /// False joins points by road however long the silence between them.
    bool splits_at_gaps = true;
    /// Of points that crowd together, reports only one.
    bool tidy = false;
    /// Which points start or end a leg, rising; empty is all. The two ends of a matching always do.
    std::vector<std::size_t> waypoints{};
    RouteDetail detail{};
};

/// One unbroken drive.
struct Matching {
    Route route{};
    /// From 0 to 1: how well the route explains its points.
    double confidence = 0;
    /// The OSM ways in the order in which they were driven.
    std::vector<std::int64_t> ways{};
    std::size_t first_point = 0;
    std::size_t last_point = 0;
};

/// Where a point of the trace was on its matching.
struct MatchedPoint {
    Waypoint place{};
    std::size_t matching = 0;
    /// The leg that it starts, or the number of legs if it ends the last. Nothing if it is only passed.
    std::optional<std::size_t> waypoint{};
    /// How many other roads were nearly as likely, given the trace up to here.
    std::size_t alternatives = 0;
};

struct MatchResult {
    std::string profile;
    bool shortest = false;
    /// At least one.
    std::vector<Matching> matchings;
    /// One for each point of the trace; nothing for an outlier.
    std::vector<std::optional<MatchedPoint>> points;
};

}  // namespace osmroute
