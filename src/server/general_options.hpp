#pragma once

#include <osmroute/error.hpp>
#include <osmroute/route.hpp>

#include <vector>

#include "format/osrm_json.hpp"
#include "server/endpoints.hpp"
#include "server/query.hpp"

namespace osmroute::server {

/// The coordinates, and the options that every service has.
struct GeneralOptions {
    std::vector<Coordinate> points;
    Options options;
    /// Empty, or one for each point.
    std::vector<PointRule> rules;
    WaypointStyle waypoints;
    /// Whether the index cannot serve these options.
    bool needs_search = false;
    /// Whether finding a road for some point may mean looking at a large part of the map.
    bool snaps_far = false;
};

/// Refuses fewer points than `least`, or more than `most`.
GeneralOptions read_general_options(Query& query, const Call& call, std::size_t least, std::size_t most);

/// `steps`, `instructions`, `geometries`, `overview` and `annotations`, for the services that answer with routes.
RouteStyle read_route_style(Query& query, const GeneralOptions& general);

/// The option `waypoints`; empty if it is not given.
std::vector<std::size_t> read_waypoints(Query& query, std::size_t point_count);

/// How far a point may move, for a service that takes no other rule for its points. `asked` is as in "an isochrone".
double only_radius(const GeneralOptions& general, std::size_t index, std::string_view asked);

/// The error for the request's coordinate number `index`, which has no road near it.
[[noreturn]] void refuse_point(const ServedMap& served, std::size_t index, Coordinate point, const Options& options,
                               const PointRule& rule);

[[noreturn]] void refuse_point(const ServedMap& served, const GeneralOptions& general, std::size_t index);

}  // namespace osmroute::server
