#include "services/route.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "geo/coordinate.hpp"
#include "guidance/steps.hpp"
#include "services/choose_algorithm.hpp"
#include "services/journey.hpp"
#include "services/notices.hpp"
#include "services/stops.hpp"
#include "services/streets.hpp"

namespace osmroute {
namespace {

constexpr std::size_t kMostPoints = 10'000;
constexpr std::size_t kMostTiedRoutes = 10'000;

void check_request(const RouteRequest& request) {
    check_rules(request.rules, request.points.size());
    if (request.points.size() < 2 || request.points.size() > kMostPoints) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("a route takes from 2 to {} points, each as LAT,LON; this one has {}", kMostPoints,
                                request.points.size()));
    }
    if (request.tied_routes > kMostTiedRoutes) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("at most {} tied routes can be listed; lower --limit", kMostTiedRoutes));
    }
    if (request.alternatives > 0 && request.tied_routes > 0) {
        throw Error(ErrorCode::bad_request, "ask for either --alternatives or --all-shortest, not both");
    }
    for (const Coordinate point : request.points) check_range(point);
}

TraceStep trace_step(const TurnGraph& graph, const RoadEvent& event) {
    const DirectedEdge edge = graph.edges[event.vertex];
    return {event.direction,
            raw(event.vertex),
            event.predecessor ? std::optional(raw(*event.predecessor)) : std::nullopt,
            static_cast<double>(event.cost) / 100,
            static_cast<double>(event.bound) / 100,
            raw(graph.network.way(edge_of(edge)).osm_id),
            line_of(graph.network, edge)};
}

class Router {
  public:
    Router(const ProfileMap& map, const RouteRequest& request)
        : map_(map),
          graph_(map.graph()),
          request_(request),
          metric_(metric_of(request.options)),
          snapper_(map, request.options) {}

    RouteResult route() && {
        result_.profile = map_.name();
        result_.shortest = request_.options.shortest;
        const char* const needs_search =
            request_.trace ? "--trace" : (request_.tied_routes > 0 ? "--all-shortest" : nullptr);
        result_.algorithm = choose_algorithm(map_, request_.options, needs_search);
        for (std::size_t i = 0; i < request_.points.size(); ++i)
            stops_.push_back(snapper_.snap_or_refuse(request_.points[i], i, rule_for(request_.rules, i)));
        if (result_.algorithm == Algorithm::index) {
            const auto search = map_.borrow_index_search();
            add_routes(*search, plan(*search));
        } else {
            route_by_search();
        }
        for (const Snap& stop : stops_) result_.waypoints.push_back(waypoint_at(graph_.network, stop));
        return std::move(result_);
    }

  private:
    void add_routes(PathFinder& finder, const Journey& best) {
        result_.routes.push_back(describe(best));
        if (request_.alternatives == 0) return;
        for (const Journey& other :
             JourneyPlanner(graph_, metric_, stops_, true).alternatives(map_, finder, best, request_.alternatives)) {
            result_.routes.push_back(describe(other));
        }
    }

    void route_by_search() {
        const auto search = map_.borrow_search(metric_, result_.algorithm);
        search->heuristic = request_.options.heuristic;
        if (request_.trace) {
            search->observer = [this](const RoadEvent& event) {
                if (event.kind == RoadEvent::Kind::settled) result_.trace.push_back(trace_step(graph_, event));
            };
        }
        const Journey best = plan(*search);
        search->observer = nullptr;
        add_routes(*search, best);
        if (request_.tied_routes > 0) add_tied_routes(*search, best);
    }

    Journey plan(PathFinder& finder) {
        const std::uint64_t settled_before = finder.settled();
        std::optional<Journey> journey = try_to_plan(finder);
        if (!journey && leave_islands()) journey = try_to_plan(finder);
        result_.settled = finder.settled() - settled_before;
        if (journey) return std::move(*journey);
        throw Error(ErrorCode::no_route,
                    fmt::format("no route for {} from point {} ({}) to point {} ({}): no open roads connect them",
                                map_.name(), failed_leg_ + 1, to_string(request_.points[failed_leg_]), failed_leg_ + 2,
                                to_string(request_.points[failed_leg_ + 1])));
    }

    /// A vehicle turns at a via point only if it cannot go on.
    std::optional<Journey> try_to_plan(PathFinder& finder) {
        for (turn_at_stops_ = request_.turn_at_stops.value_or(graph_.summary.turn_at_stops != 0) || stops_.size() == 2;;
             turn_at_stops_ = true) {
            JourneyPlanner planner(graph_, metric_, stops_, turn_at_stops_);
            std::optional<Journey> journey = planner.best(finder);
            failed_leg_ = planner.failed_leg();
            if (journey || turn_at_stops_) return journey;
        }
    }

    bool leave_islands() {
        for (std::size_t i = 0; i < stops_.size(); ++i) {
            const Role role = i == 0 ? Role::source : (i + 1 == stops_.size() ? Role::target : Role::via);
            const std::optional<Snap> moved =
                snapper_.off_island(request_.points[i], stops_[i], role, rule_for(request_.rules, i));
            if (!moved) continue;
            stops_[i] = *moved;
            moves_.push_back(moved_notice(i, *moved));
        }
        return !moves_.empty();
    }

    [[nodiscard]] Route describe(const Journey& journey) const {
        Route route{.notices = moves_};
        Totals totals;
        for (std::size_t i = 0; i < journey.size(); ++i) {
            Walk walk = lay_out(graph_, metric_, journey[i], stops_[i], stops_[i + 1]);
            add_notices(map_, walk, route.notices);
            totals += walk.totals;
            route.legs.push_back({cost_of(walk.totals), coordinates_of(walk.points), {}, {}, make_steps(graph_, walk)});
            add_sides(request_.points[i], request_.points[i + 1], route.legs.back().steps);
            route.legs.back().nodes = std::move(walk.nodes);
            route.legs.back().ways = std::move(walk.ways);
        }
        route.cost = cost_of(totals);
        return route;
    }

    void add_tied_routes(GraphSearch& search, const Journey& best) {
        const auto tied =
            JourneyPlanner(graph_, metric_, stops_, turn_at_stops_).all_best(search, request_.tied_routes);
        result_.ties = {tied.count};
        for (const Journey& journey : tied.journeys) {
            if (result_.routes.size() == request_.tied_routes) break;
            if (!std::ranges::equal(journey, best, {}, &RoadPath::vertices, &RoadPath::vertices)) {
                result_.routes.push_back(describe(journey));
            }
        }
    }

    const ProfileMap& map_;
    const TurnGraph& graph_;
    const RouteRequest& request_;
    Metric metric_;
    Snapper snapper_;
    std::vector<Snap> stops_;
    std::vector<Notice> moves_;
    bool turn_at_stops_ = false;
    std::size_t failed_leg_ = 0;
    RouteResult result_;
};

}  // namespace

RouteResult find_route(const RoadMap& map, const RouteRequest& request) {
    check_request(request);
    return Router(map.profile(request.options.profile), request).route();
}

}  // namespace osmroute
