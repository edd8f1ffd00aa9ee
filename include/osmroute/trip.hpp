#pragma once

#include <osmroute/route.hpp>

#include <cstddef>
#include <vector>

namespace osmroute {

struct TripRequest {
    static constexpr std::size_t kMostStops = 1000;
    /// Up to this many stops, no other order is better.
    static constexpr std::size_t kMostExactStops = 15;

    std::vector<Coordinate> points{};
    Options options{};
    /// Empty, or one for each point.
    std::vector<PointRule> rules{};
    /// Whether the trip returns to where it started.
    bool round_trip = true;
    /// A round trip starts at the first point anyway, unless only `ends_at_last` is set.
    bool starts_at_first = false;
    /// With both set, a round trip visits the last point just before it returns to the first.
    bool ends_at_last = false;
    RouteDetail detail{};
};

/// The order of least duration, or with `shortest` of least length. The route may turn back at a stop, so each leg is
/// exactly what `Map::table` gives for its two stops, unless timed rules change after the departure.
struct Trip {
    /// Indices of the request's points, each once, as they are visited.
    std::vector<std::size_t> order;
    /// One route, and one waypoint for each element of `order`. A round trip has a last leg back to the first.
    RouteResult travel;

    [[nodiscard]] const Route& route() const { return travel.routes.front(); }
    [[nodiscard]] bool is_round() const { return route().legs.size() == order.size(); }
    [[nodiscard]] bool is_exact() const { return order.size() <= TripRequest::kMostExactStops; }
};

}  // namespace osmroute
