#pragma once

#include <osmroute/route.hpp>

#include <optional>
#include <vector>

#include "graph/snap.hpp"
#include "services/road_map.hpp"

namespace osmroute {

/// Whether a route must leave a point, get to it, or both.
enum class Role { source, target, via };

/// Throws if the options make no sense.
void check_options(const Options& options);

/// The nearest open place to the point, which is number `index` of its request. Throws if there is none in range.
Snap snap_or_refuse(const ProfileMap& map, Coordinate point, std::size_t index, const Options& options);

/// Where a point moves when no route reaches the small island that it is nearest to. Nothing if its snap is not on
/// such an island, or no large network is in range.
std::optional<Snap> snap_off_island(const TurnGraph& graph, Coordinate point, const Snap& nearest, Role role,
                                    const Options& options);

Waypoint waypoint_at(const Network& network, const Snap& snap);

std::vector<Waypoint> find_nearest(const RoadMap& map, Coordinate point, const Options& options, std::size_t count);

}  // namespace osmroute
