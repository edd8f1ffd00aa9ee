#include "services/stops.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cmath>

#include "geo/coordinate.hpp"
#include "services/engine.hpp"

namespace osmroute {
namespace {

bool limits_direction(const PointRule& rule) {
    return rule.bearing || rule.approach != PointRule::Approach::unrestricted;
}

}  // namespace

Snapper::Snapper(std::string_view profile, const TurnGraph& graph, const Options& options)
    : profile_(profile), graph_(graph), options_(options) {
    if (!(options.max_snap_metres >= 0)) throw Error(ErrorCode::bad_request, "--max-snap must be 0 or more metres");
}

std::array<bool, 2> Snapper::directions(Point point, const PointRule& rule, EdgeId edge, Point start, Point end) const {
    std::array<bool, 2> allowed{};
    for (const Direction direction : kDirections) {
        const bool is_forward = direction == Direction::forward;
        const double bearing = bearing_degrees(is_forward ? start : end, is_forward ? end : start);
        allowed[raw(direction)] =
            graph_.is_open(directed(edge, direction)) &&
            (!rule.bearing || std::abs(turn_degrees(rule.bearing->degrees, bearing)) <= rule.bearing->tolerance + 0.5);
    }
    // A one-way street has a kerb on both sides, and a point on the road itself is on neither.
    const double to_the_right =
        metres_between(start, point) *
        std::sin((bearing_degrees(start, point) - bearing_degrees(start, end)) * kRadiansPerDegree);
    if (rule.approach != PointRule::Approach::unrestricted && allowed[0] && allowed[1] &&
        std::abs(to_the_right) > 0.1) {
        const bool forward_is_kerbside =
            (to_the_right > 0) == (graph_.network.driving_side(edge) == DrivingSide::right);
        allowed[forward_is_kerbside == (rule.approach == PointRule::Approach::curb) ? 1 : 0] = false;
    }
    return allowed;
}

SnapFilter Snapper::filter(Point point, const PointRule& rule) const {
    if (!rule.bearing) return nullptr;
    return [=, this](EdgeId edge, Point start, Point end) {
        return directions(point, rule, edge, start, end) != std::array{false, false};
    };
}

std::optional<Snap> Snapper::narrowed(std::optional<Snap> snap, Point point, const PointRule& rule) const {
    if (!snap || !limits_direction(rule)) return snap;
    ShapeBuffer<Point> buffer;
    const std::span<const Point> line = graph_.network.points(snap->edge, buffer);
    const std::array<bool, 2> allowed =
        directions(point, rule, snap->edge, line[snap->segment], line[snap->segment + 1]);
    if (rule.bearing || !snap->is_at_junction()) {
        snap->allows = allowed;
        snap->junction = kNo<JunctionId>;
    }
    return snap;
}

bool Snapper::is_in_closed_area(Coordinate point) const {
    return graph_.closures != nullptr && graph_.closures->area() != nullptr &&
           graph_.closures->area()->contains(to_point(point));
}

std::optional<Snap> Snapper::snap(Coordinate point, const PointRule& rule) const {
    if (is_in_closed_area(point)) return std::nullopt;
    const Point at = to_point(point);
    return narrowed(osmroute::snap(graph_, at, radius(rule), filter(at, rule)), at, rule);
}

Snap Snapper::snap_or_refuse(Coordinate point, std::size_t index, const PointRule& rule) const {
    check_range(point);
    const std::optional<Snap> nearest = snap(point, rule);
    if (!nearest) refuse(point, index, rule);
    return *nearest;
}

std::vector<std::optional<Snap>> Snapper::snap_all(std::span<const Coordinate> points) const {
    std::vector<Point> exact(points.size());
    std::ranges::transform(points, exact.begin(),
                           [](Coordinate at) { return is_on_earth(at) ? to_point(at) : Point{}; });
    std::vector<std::optional<Snap>> snaps(points.size());
    osmroute::snap_all(graph_, exact, options_.max_snap_metres, snaps);
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!is_on_earth(points[i]) || is_in_closed_area(points[i])) snaps[i].reset();
    }
    return snaps;
}

std::vector<Snap> Snapper::snap_all_or_refuse(std::span<const Coordinate> points, std::size_t first_index,
                                              std::span<const PointRule> rules) const {
    const std::vector<std::optional<Snap>> plain = snap_all(rules.empty() ? points : points.first(0));
    std::vector<Snap> snaps;
    snaps.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<Snap> found = rules.empty() ? plain[i] : std::nullopt;
        snaps.push_back(found ? *found : snap_or_refuse(points[i], first_index + i, rule_for(rules, i)));
    }
    return snaps;
}

std::vector<Snap> Snapper::several(Coordinate point, std::size_t count, const PointRule& rule) const {
    const Point at = to_point(point);
    std::vector<Snap> snaps = snap_to_several(graph_, at, radius(rule), count, filter(at, rule));
    for (Snap& snap : snaps) snap = narrowed(snap, at, rule).value_or(snap);
    return snaps;
}

std::optional<Snap> Snapper::off_island(Coordinate point, const Snap& nearest, Role role, const PointRule& rule) const {
    const EdgeFlags flags = flags_at(graph_, nearest);
    const bool is_connected = (role == Role::target || flags.leads_to_large_network) &&
                              (role == Role::source || flags.reached_from_large_network);
    if (is_connected || !rule.may_leave_island || graph_.summary.island_edges == graph_.summary.open_edges)
        return std::nullopt;
    const Point at = to_point(point);
    const auto is_fit = [&, others = filter(at, rule)](EdgeId edge, Point start, Point end) {
        return graph_.edge_flags[edge].in_large_network && (!others || others(edge, start, end));
    };
    return narrowed(osmroute::snap(graph_, at, radius(rule), is_fit), at, rule);
}

void Snapper::refuse(Coordinate point, std::size_t index, const PointRule& rule) const {
    if (is_in_closed_area(point)) {
        throw Error(ErrorCode::no_road,
                    fmt::format("{} is inside a closed area; move the point, or change the area to avoid",
                                point_label(index, point)),
                    index);
    }
    const Extent& extent = graph_.network.extent;
    const Coordinate swapped{point.lon, point.lat};
    const bool swap_fits =
        !extent.contains(point) && is_on_earth(swapped) && (extent.contains(swapped) || snap(swapped, rule));
    const std::string fix = swap_fits ? fmt::format("Latitude and longitude look swapped: try {}", to_string(swapped))
                                      : "Check the point and the map, or raise --max-snap";
    throw Error(ErrorCode::no_road,
                fmt::format("{} has no road for {} within {:g} m{}. The map covers {}. {}", point_label(index, point),
                            profile_, radius(rule), rule.bearing ? " on that bearing" : "", to_string(extent), fix),
                index);
}

void check_rules(std::span<const PointRule> rules, std::size_t point_count) {
    if (!rules.empty() && rules.size() != point_count) {
        throw Error(ErrorCode::bad_request, fmt::format("there are {} rules for {} points; give one for each, or none",
                                                        rules.size(), point_count));
    }
    for (const PointRule& rule : rules) {
        const PointRule::Bearing bearing = rule.bearing.value_or(PointRule::Bearing{});
        if (!(rule.radius_metres.value_or(0) >= 0 && bearing.degrees >= 0 && bearing.degrees <= 360 &&
              bearing.tolerance >= 0)) {
            throw Error(ErrorCode::bad_request,
                        "a radius and a tolerance must be 0 or more, and a bearing from 0 to 360");
        }
    }
}

Notice moved_notice(std::size_t point, const Snap& moved) {
    return {Notice::Kind::moved_off_island,
            fmt::format("Point {} moved {:.0f} m to the main network, because its nearest road does not connect to it.",
                        point + 1, moved.metres)};
}

Waypoint waypoint_at(const Network& network, const Snap& snap) {
    ShapeBuffer<OsmNodeId> buffer;
    const std::span<const OsmNodeId> ids = network.node_ids(snap.edge, buffer);
    const std::size_t segment = snap.segment;
    return {snap.at.coordinate(),
            snap.metres,
            std::string(network.names(snap.edge)["name"]),
            raw(network.way(snap.edge).osm_id),
            {raw(ids[segment]), raw(ids[segment + 1])}};
}

std::vector<Waypoint> find_nearest(const RoadMap& map, Coordinate point, const Options& options, std::size_t count,
                                   const PointRule& rule) {
    constexpr std::size_t kMostResults = 1000;
    check_range(point);
    check_rules({&rule, 1}, 1);
    if (count == 0 || count > kMostResults) {
        throw Error(ErrorCode::bad_request, fmt::format("the number of places must be from 1 to {}", kMostResults));
    }
    const Engine engine(map, options, 0);
    const Snapper& snapper = engine.snapper();
    std::vector<Waypoint> waypoints;
    for (const Snap& snap : snapper.several(point, count, rule)) waypoints.push_back(waypoint_at(map.network(), snap));
    if (waypoints.empty()) snapper.refuse(point, 0, rule);
    return waypoints;
}

}  // namespace osmroute
