#include "services/route.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "geo/coordinate.hpp"
#include "services/engine.hpp"
#include "services/journey.hpp"
#include "services/leave_islands.hpp"
#include "services/route_builder.hpp"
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
    if (!request.waypoints.empty() && !are_waypoints(request.waypoints, request.points.size())) {
        throw Error(ErrorCode::bad_request, "the waypoints must rise from the first point to the last");
    }
    if (request.options.rules.depart && request.tied_routes > 0) {
        throw Error(ErrorCode::bad_request,
                    "--all-shortest cannot be used with --depart, as tied routes meet timed rules at different times");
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
    Router(const RoadMap& map, const RouteRequest& request, std::vector<Snap> stops)
        : engine_(map, request.options, 1,
                  request.trace ? "--trace" : (request.tied_routes > 0 ? "--all-shortest" : nullptr)),
          map_(engine_.profile()),
          graph_(engine_.graph()),
          request_(request),
          metric_(engine_.metric()),
          snapper_(engine_.snapper()),
          stops_(std::move(stops)) {}

    RouteResult route() && {
        result_.profile = map_.name();
        result_.shortest = request_.options.shortest;
        result_.algorithm = engine_.algorithm();
        stops_.reserve(request_.points.size());
        for (std::size_t i = stops_.size(); i < request_.points.size(); ++i)
            stops_.push_back(snapper_.snap_or_refuse(request_.points[i], i, rule_for(request_.rules, i)));
        const Finder finder = engine_.borrow_finder();
        if (GraphSearch* const search = finder.graph_search()) {
            route_by_search(*search);
        } else if (!answer_by_measuring(*finder)) {
            add_routes(*finder, plan(*finder));
        }
        engine_.note_work(result_.settled);
        result_.waypoints.reserve(stops_.size());
        for (std::size_t i = 0; i < stops_.size(); ++i) {
            if (is_waypoint(i)) result_.waypoints.push_back(waypoint_at(graph_.network, stops_[i]));
        }
        return std::move(result_);
    }

  private:
    [[nodiscard]] bool is_waypoint(std::size_t point) const {
        return request_.waypoints.empty() || std::ranges::binary_search(request_.waypoints, point);
    }

    /// Where only the costs of one leg are wanted, the index has them with no path unpacked.
    bool answer_by_measuring(PathFinder& finder) {
        if (request_.detail.path || request_.alternatives > 0 || stops_.size() > 2) return false;
        const std::uint64_t settled_before = finder.settled();
        const std::optional<Totals> totals = engine_.totals(finder, stops_[0], stops_[1]);
        if (!totals) return false;
        result_.settled = finder.settled() - settled_before;
        Route& route = result_.routes.emplace_back();
        route.cost = route.legs.emplace_back().cost = cost_of(*totals);
        return true;
    }

    /// Thins by vertex and not by count, which would fall into step with the two directions taking turns.
    void add_to_trace(const RoadEvent& event) {
        const auto is_dropped = [this](std::uint32_t vertex) { return vertex * 0x9E3779B1U >= trace_share_; };
        if (is_dropped(raw(event.vertex))) return;
        result_.trace.push_back(trace_step(graph_, event));
        while (result_.trace.size() > request_.most_trace_steps) {
            trace_share_ = trace_share_ * 3 / 4;
            std::erase_if(result_.trace, [&](const TraceStep& step) { return is_dropped(step.vertex); });
        }
    }

    void add_routes(PathFinder& finder, const Journey& best) {
        result_.routes.push_back(describe(best));
        if (request_.alternatives == 0) return;
        for (const Journey& other :
             JourneyPlanner(graph_, metric_, stops_, true).alternatives(map_, finder, best, request_.alternatives)) {
            result_.routes.push_back(describe(other));
        }
    }

    void route_by_search(GraphSearch& search) {
        if (request_.trace) {
            search.observer = [this](const RoadEvent& event) {
                if (event.kind == RoadEvent::Kind::settled) add_to_trace(event);
            };
        }
        const Journey best = plan(search);
        search.observer = nullptr;
        add_routes(search, best);
        if (request_.tied_routes > 0) add_tied_routes(search, best);
    }

    Journey plan(PathFinder& finder) {
        const std::uint64_t settled_before = finder.settled();
        std::optional<Journey> journey = try_to_plan(finder);
        if (!journey && move_stops()) journey = try_to_plan(finder);
        result_.settled = finder.settled() - settled_before;
        if (journey) return std::move(*journey);
        throw Error(ErrorCode::no_route,
                    fmt::format("no route for {} from {} to {}: no open roads connect them. To "
                                "see what is in the way, give the same points and options to: osm-route explain",
                                map_.name(), point_label(failed_leg_, request_.points[failed_leg_]),
                                point_label(failed_leg_ + 1, request_.points[failed_leg_ + 1])),
                    failed_leg_);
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

    bool move_stops() {
        moves_ = leave_islands(snapper_, request_.points, request_.rules, {0, stops_.size() - 1}, stops_);
        return !moves_.empty();
    }

    [[nodiscard]] Route describe(const Journey& journey) const {
        RouteBuilder builder(engine_, request_.detail, moves_);
        for (std::size_t i = 0, leg_start = 0; i < journey.size(); ++i) {
            builder.add(journey[i], stops_[i], stops_[i + 1]);
            if (is_waypoint(i + 1))
                builder.end_leg(request_.points[std::exchange(leg_start, i + 1)], request_.points[i + 1]);
        }
        return std::move(builder).finish();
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

    Engine engine_;
    const ProfileMap& map_;
    const TurnGraph& graph_;
    const RouteRequest& request_;
    Metric metric_;
    const Snapper& snapper_;
    std::vector<Snap> stops_;
    std::vector<Notice> moves_;
    bool turn_at_stops_ = false;
    std::size_t failed_leg_ = 0;
    std::uint64_t trace_share_ = std::uint64_t{1} << 32;  // Of the 2^32 hashes of vertices.
    RouteResult result_;
};

}  // namespace

RouteResult find_route(const RoadMap& map, const RouteRequest& request, std::vector<Snap> stops) {
    check_request(request);
    return Router(map, request, std::move(stops)).route();
}

}  // namespace osmroute
