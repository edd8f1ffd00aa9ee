#pragma once

#include <osmroute/coordinate.hpp>
#include <osmroute/rules.hpp>
#include <osmroute/search/graph.hpp>
#include <osmroute/short_list.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace osmroute {

/// All give the same weight. `automatic` takes the index where it serves the request, else bidirectional A*.
enum class Algorithm { automatic, astar, dijkstra, index };

/// The bound for A*. It changes the work and never the answer.
enum class Heuristic { great_circle, euclidean, manhattan, diagonal };

/// What every kind of request may choose.
struct Options {
    /// Empty takes `car`, or the map's only profile.
    std::string profile{};
    /// Least metres, with no turn costs, in place of least weighted time.
    bool shortest = false;
    Algorithm algorithm = Algorithm::automatic;
    Heuristic heuristic = Heuristic::great_circle;
    /// How far a point may move to reach a road.
    double max_snap_metres = 2000;
    Rules rules{};
};

/// Narrows how one point may be put on a road.
struct PointRule {
    struct Bearing {
        double degrees = 0;    ///< Of travel, clockwise from north.
        double tolerance = 0;  ///< To either side.
    };
    /// The side of the road that the point must be on: that of the kerb, or across the oncoming traffic.
    enum class Approach { unrestricted, curb, opposite };

    /// In place of the request's `max_snap_metres`.
    std::optional<double> radius_metres{};
    std::optional<Bearing> bearing{};
    Approach approach = Approach::unrestricted;
    /// False keeps the point on its nearest road, even where that is an island with no route.
    bool may_leave_island = true;
};

/// What to work out beyond the costs. Each part takes time.
struct RouteDetail {
    /// Geometry, OSM ids and the notices about roads. The other two need it.
    bool path = true;
    bool steps = true;
    bool segments = false;
};

struct RouteRequest {
    /// The start, any via points, and the end.
    std::vector<Coordinate> points{};
    Options options{};
    /// Empty, or one for each point.
    std::vector<PointRule> rules{};
    /// Whether the route may turn back at via points. The default is the profile's `turn_at_stops`.
    std::optional<bool> turn_at_stops{};
    /// Asks for up to this many other reasonable routes. There are none with via points.
    std::size_t alternatives = 0;
    /// Above zero, asks for every route that is tied for best, and lists at most this many.
    std::size_t tied_routes = 0;
    /// Asks for each step of the search.
    bool trace = false;
    /// A longer trace is thinned evenly to at most this many steps.
    std::size_t most_trace_steps = SIZE_MAX;
    /// Which points start or end a leg, rising from the first to the last; the others are only passed. Empty is all.
    std::vector<std::size_t> waypoints{};
    RouteDetail detail{};
};

/// Where a point was put on a road.
struct Waypoint {
    Coordinate location;
    double metres = 0;  ///< From the point that was given.
    std::string name;
    std::int64_t way = 0;
    std::array<std::int64_t, 2> nodes{};  ///< The OSM nodes at the ends of the segment.
};

struct Cost {
    double metres = 0;
    double seconds = 0;  ///< Holds no preference or penalty.
    double weight = 0;   ///< What was minimised.
};

enum class TravelMode { driving, cycling, walking, pushing_bike, ferry };

/// OSRM's types of manoeuvre. `continue_on` is a turn that stays on the same road.
enum class ManeuverType {
    depart,
    turn,
    new_name,
    notification,
    arrive,
    continue_on,
    end_of_road,
    fork,
    merge,
    on_ramp,
    off_ramp,
    roundabout,
    rotary,
    roundabout_turn,
    exit_roundabout,
    exit_rotary
};

enum class Modifier { uturn, sharp_right, right, slight_right, straight, slight_left, left, sharp_left };

struct Lane {
    std::uint8_t arrows;  ///< One bit for each `Modifier`. Zero for an unmarked lane.
    bool is_valid;        ///< Whether it serves the route.

    [[nodiscard]] bool shows(Modifier arrow) const { return (arrows >> static_cast<unsigned>(arrow) & 1U) != 0; }
};

/// From left to right.
using Lanes = ShortList<Lane, 12>;

struct RoadClasses {
    bool toll : 1 = false;
    bool motorway : 1 = false;
    bool ferry : 1 = false;
    bool restricted : 1 = false;
    bool tunnel : 1 = false;

    bool operator==(const RoadClasses&) const = default;
};

/// A junction that a route passes.
struct Intersection {
    static constexpr std::uint8_t kMostRoads = 10;

    struct Road {
        std::int16_t bearing;  ///< Away from the junction.
        bool may_enter;
    };

    Coordinate location{};
    ShortList<Road, kMostRoads> roads{};  ///< In order of bearing.
    /// The route's places in `roads`. A leg's start has no `in`, and its end no `out`.
    std::optional<std::uint8_t> in{};
    std::optional<std::uint8_t> out{};
    RoadClasses classes{};  ///< Of the road out.
    Lanes lanes{};          ///< Of the road in.
};

/// A manoeuvre, and the stretch of road up to the next one.
struct Step {
    ManeuverType type = ManeuverType::turn;
    /// On `depart` and `arrive`, the side of the road that the given point is on, if any.
    std::optional<Modifier> modifier{};
    int bearing_before = 0;
    int bearing_after = 0;
    int exit = 0;  ///< Of a roundabout, counted from 1. Zero if there is none.
    std::string name{};
    std::string pronunciation{};
    std::string ref{};
    std::string destinations{};  ///< As signposted: "A 5: Basel, Karlsruhe".
    std::string exits{};         ///< The number of a motorway's exit.
    std::string rotary_name{};
    std::string rotary_pronunciation{};
    std::string road_class{};  ///< The value of `highway`.
    std::string footway{};     ///< The value of `footway`, such as `sidewalk`.
    TravelMode mode = TravelMode::driving;
    bool drives_on_left = false;
    Cost cost{};
    /// The step's part of its leg's geometry, both ends included.
    std::size_t first_point = 0;
    std::size_t last_point = 0;
    /// That of the manoeuvre, then those that are passed before the next.
    std::vector<Intersection> intersections{};
};

/// The name with the ref; empty if the road has neither.
std::string road_label(const Step& step);

/// The step in English, as "Turn left onto High Street". Names are as OSM has them, so escape it like any other text.
std::string instruction(const Step& step);

/// From one given point to the next.
struct Leg {
    Cost cost{};
    /// At least two points.
    std::vector<Coordinate> geometry;
    /// OSM ids, from the start of the first segment that is travelled to the end of the last.
    std::vector<std::int64_t> nodes;
    /// The OSM way of each segment: one fewer than `nodes`.
    std::vector<std::int64_t> ways;
    std::vector<Step> steps;
    /// From each point of the geometry to the next, without the turns. Empty unless the request asks.
    std::vector<Cost> segments;
};

/// Something that the traveller should know before trusting the route.
struct Notice {
    enum class Kind { moved_off_island, restricted_access, conditional_rule };

    Kind kind;
    std::string text;

    bool operator==(const Notice&) const = default;
};

struct Route {
    Cost cost{};
    std::vector<Leg> legs{};
    std::vector<Notice> notices{};
};

/// A vertex leaves a search's queue. A vertex is a stretch of road in one direction.
struct TraceStep {
    SearchDirection direction = SearchDirection::forward;
    std::uint32_t vertex = 0;
    std::optional<std::uint32_t> predecessor;
    double cost = 0;
    double bound = 0;
    std::int64_t way = 0;
    std::vector<Coordinate> line;
};

/// How many routes are tied for best.
struct TieCount {
    std::optional<std::uint64_t> count;  ///< Nothing if too many for 64 bits.
};

struct RouteResult {
    std::string profile;
    bool shortest = false;
    std::vector<Waypoint> waypoints;
    /// The best route first.
    std::vector<Route> routes;
    Algorithm algorithm = Algorithm::astar;  ///< The one that ran.
    std::uint64_t settled = 0;
    std::optional<TieCount> ties;
    std::vector<TraceStep> trace;
};

}  // namespace osmroute
