#include "services/trip.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "geo/coordinate.hpp"
#include "services/leave_islands.hpp"
#include "services/route.hpp"
#include "services/table.hpp"
#include "services/tour.hpp"

namespace osmroute {
namespace {

using Order = std::vector<std::size_t>;

/// They are the same stop where a round trip has nothing else fixed.
FixedEnds ends_of(const TripRequest& request) {
    const std::size_t last = request.points.size() - 1;
    if (request.starts_at_first && request.ends_at_last) return {0, last};
    if (request.round_trip) return request.ends_at_last ? FixedEnds{last, last} : FixedEnds{0, 0};
    FixedEnds ends;
    if (request.starts_at_first) ends.first = 0;
    if (request.ends_at_last) ends.last = last;
    return ends;
}

/// Every kind of trip is a tour whose node 0 stands for both ends: it is left as the first stop is, and entered as the
/// last is. An end that is not fixed costs nothing.
Order best_order(const TourCosts& legs, const FixedEnds& ends) {
    std::vector<std::optional<std::size_t>> stops{std::nullopt};
    for (std::size_t stop = 0; stop < legs.size(); ++stop) {
        if (stop != ends.first && stop != ends.last) stops.emplace_back(stop);
    }
    TourCosts costs(stops.size());
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const std::optional<std::size_t> from = i == 0 ? ends.first : stops[i];
        for (std::size_t j = 0; from && j < stops.size(); ++j) {
            if (const std::optional<std::size_t> to = j == 0 ? ends.last : stops[j]) costs(i, j) = legs(*from, *to);
        }
    }
    const Tour tour = legs.size() <= TripRequest::kMostExactStops ? exact_tour(costs) : searched_tour(std::move(costs));
    Order order;
    for (const std::uint32_t node : tour) {
        if (const std::optional<std::size_t> stop = node == 0 ? ends.first : stops[node]) order.push_back(*stop);
    }
    if (ends.last && ends.last != ends.first) order.push_back(*ends.last);
    return order;
}

class TripPlanner {
  public:
    TripPlanner(const std::shared_ptr<const RoadMap>& map, const TripRequest& request)
        : map_(map), request_(request), engine_(*map, request.options, 1), ends_(ends_of(request)) {}

    Trip plan() && {
        stops_ = engine_.snapper().snap_all_or_refuse(request_.points, 0, request_.rules);
        // A stop must be in one place for all its legs, so islands are left before the table and not cell by cell.
        // Only a trip with no stop on the main network can stay on one.
        const auto is_on_main = [&](const Snap& stop) { return flags_at(engine_.graph(), stop).in_large_network; };
        if (std::ranges::any_of(stops_, is_on_main)) move_stops();
        choose_order();
        if (broken_leg() && moves_.empty() && move_stops()) choose_order();
        if (const std::optional<std::size_t> leg = broken_leg()) refuse(visits_[*leg], visits_[*leg + 1]);
        return travel();
    }

  private:
    bool move_stops() {
        moves_ = leave_islands(engine_.snapper(), request_.points, request_.rules,
                               request_.round_trip ? FixedEnds{} : ends_, stops_);
        return !moves_.empty();
    }

    void choose_order() {
        const TableRows table(map_, request_.options, stops_);
        legs_ = TourCosts(stops_.size());
        std::vector<Measure> row(stops_.size());
        for (std::size_t from = 0; from < row.size(); ++from) {
            table.row(from, row);
            for (std::size_t to = 0; to < row.size(); ++to) legs_(from, to) = hundredths_of(row[to]);
        }
        visits_ = best_order(legs_, ends_);
        if (request_.round_trip) visits_.push_back(visits_.front());
    }

    [[nodiscard]] std::int64_t hundredths_of(const Measure& leg) const {
        if (leg.status != PairStatus::ok) return TourCosts::kUnreachable;
        return std::llround(100 * (request_.options.shortest ? leg.metres : leg.seconds));
    }

    [[nodiscard]] bool is_broken(std::size_t from, std::size_t to) const {
        return legs_(from, to) == TourCosts::kUnreachable;
    }

    [[nodiscard]] std::optional<std::size_t> broken_leg() const {
        for (std::size_t leg = 0; leg + 1 < visits_.size(); ++leg) {
            if (is_broken(visits_[leg], visits_[leg + 1])) return leg;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string named(std::size_t stop) const { return point_label(stop, request_.points[stop]); }

    /// Blames the one of the two that is cut off from more of the others.
    [[noreturn]] void refuse(std::size_t from, std::size_t to) const {
        const auto breaks = [&](std::size_t stop) {
            return std::ranges::count_if(
                visits_, [&](std::size_t other) { return is_broken(stop, other) || is_broken(other, stop); });
        };
        const bool is_trap = breaks(from) > breaks(to);
        throw Error(ErrorCode::no_route,
                    fmt::format("{} {} {}: no roads that are open for {} lead there. Move the stop or take it out",
                                named(is_trap ? from : to), is_trap ? "has no route to" : "cannot be reached from",
                                named(is_trap ? to : from), engine_.profile().name()),
                    is_trap ? from : to);
    }

    [[nodiscard]] RouteResult route_in_order() const {
        RouteRequest through{.options = request_.options, .turn_at_stops = true, .detail = request_.detail};
        through.rules.assign(visits_.size(), {.may_leave_island = false});
        std::vector<Snap> places;
        for (const std::size_t stop : visits_) {
            through.points.push_back(request_.points[stop]);
            places.push_back(stops_[stop]);
        }
        try {
            return find_route(*map_, through, std::move(places));
        } catch (const Error& error) {
            const std::optional<std::size_t> leg = error.point();
            if (error.code() != ErrorCode::no_route || !leg) throw;
            // The table has every leg set out at the time of departure, and the route lets the clock run.
            throw Error(ErrorCode::no_route,
                        fmt::format("{} cannot be reached from {} by the time that the trip gets there, as a timed "
                                    "rule then closes the way. Try another --depart",
                                    named(visits_[*leg + 1]), named(visits_[*leg])),
                        visits_[*leg + 1]);
        }
    }

    Trip travel() {
        Trip trip{visits_, route_in_order()};
        trip.order.resize(stops_.size());
        trip.travel.waypoints.resize(stops_.size());
        std::vector<Notice>& notices = trip.travel.routes.front().notices;
        notices.insert(notices.begin(), moves_.begin(), moves_.end());
        return trip;
    }

    const std::shared_ptr<const RoadMap>& map_;
    const TripRequest& request_;
    Engine engine_;
    FixedEnds ends_;
    std::vector<Snap> stops_;
    std::vector<Notice> moves_;
    TourCosts legs_{0};
    Order visits_;  // A round trip has its start again at the end.
};

}  // namespace

Trip find_trip(const std::shared_ptr<const RoadMap>& map, const TripRequest& request) {
    if (request.points.size() < 2 || request.points.size() > TripRequest::kMostStops) {
        throw Error(ErrorCode::bad_request, fmt::format("a trip takes from 2 to {} stops, not {}",
                                                        TripRequest::kMostStops, request.points.size()));
    }
    check_rules(request.rules, request.points.size());
    return TripPlanner(map, request).plan();
}

}  // namespace osmroute
