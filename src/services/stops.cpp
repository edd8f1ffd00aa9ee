#include "services/stops.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

[[noreturn]] void refuse_as_off_road(const ProfileMap& map, Coordinate point, std::size_t index,
                                     const Options& options) {
    const Extent& extent = map.graph().network.extent;
    const Coordinate swapped{point.lon, point.lat};
    const bool swap_fits = is_on_earth(swapped) && ((extent.contains(swapped) && !extent.contains(point)) ||
                                                    snap(map.graph(), to_point(swapped), options.max_snap_metres));
    const std::string fix = swap_fits ? fmt::format("Latitude and longitude look swapped: try {}", to_string(swapped))
                                      : "Check the point and the map, or raise --max-snap";
    throw Error(ErrorCode::no_road,
                fmt::format("point {} ({}) has no road for {} within {:g} m. The map covers {}. {}", index + 1,
                            to_string(point), map.name(), options.max_snap_metres, to_string(extent), fix));
}

}  // namespace

void check_options(const Options& options) {
    if (!(options.max_snap_metres >= 0)) throw Error(ErrorCode::bad_request, "--max-snap must be 0 or more metres");
}

Snap snap_or_refuse(const ProfileMap& map, Coordinate point, std::size_t index, const Options& options) {
    check_range(point);
    const std::optional<Snap> nearest = snap(map.graph(), to_point(point), options.max_snap_metres);
    if (!nearest) refuse_as_off_road(map, point, index, options);
    return *nearest;
}

std::optional<Snap> snap_off_island(const TurnGraph& graph, Coordinate point, const Snap& nearest, Role role,
                                    const Options& options) {
    const EdgeFlags flags = flags_at(graph, nearest);
    if ((role == Role::target || flags.leads_to_large_network) &&
        (role == Role::source || flags.reached_from_large_network)) {
        return std::nullopt;
    }
    if (graph.summary.island_edges == graph.summary.open_edges) return std::nullopt;
    return snap(graph, to_point(point), options.max_snap_metres,
                [&](EdgeId edge, Point /*start*/, Point /*end*/) { return graph.edge_flags[edge].in_large_network; });
}

Waypoint waypoint_at(const Network& network, const Snap& snap) {
    ShapeBuffer<OsmNodeId> buffer;
    const std::span<const OsmNodeId> ids = network.node_ids(snap.edge, buffer);
    const std::size_t segment = std::min<std::size_t>(snap.half_step / 2, ids.size() - 2);
    return {snap.at.coordinate(),
            snap.metres,
            std::string(network.names(snap.edge)["name"]),
            raw(network.way(snap.edge).osm_id),
            {raw(ids[segment]), raw(ids[segment + 1])}};
}

std::vector<Waypoint> find_nearest(const RoadMap& map, Coordinate point, const Options& options, std::size_t count) {
    constexpr std::size_t kMostResults = 1000;
    check_options(options);
    check_range(point);
    if (count == 0 || count > kMostResults) {
        throw Error(ErrorCode::bad_request, fmt::format("the number of roads must be from 1 to {}", kMostResults));
    }
    const ProfileMap& profile = map.profile(options.profile);
    std::vector<Waypoint> waypoints;
    for (const Snap& snap : snap_to_several(profile.graph(), to_point(point), options.max_snap_metres, count)) {
        waypoints.push_back(waypoint_at(map.network(), snap));
    }
    if (waypoints.empty()) refuse_as_off_road(profile, point, 0, options);
    return waypoints;
}

}  // namespace osmroute
