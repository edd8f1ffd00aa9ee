#include "services/match.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cmath>

#include "geo/coordinate.hpp"
#include "services/match_course.hpp"
#include "services/route_builder.hpp"

namespace osmroute {
namespace {

void check_request(const MatchRequest& request) {
    const std::vector<TracePoint>& points = request.points;
    if (points.size() < 2) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("a trace needs at least 2 points; this one has {}", points.size()));
    }
    if (request.options.rules.depart || !request.options.rules.closed_areas.empty())
        throw Error(ErrorCode::bad_request, "matching takes no departure time or closed area; leave it out");
    check_rules(request.rules, points.size());
    if (!std::ranges::is_sorted(request.waypoints, std::less_equal{}) ||
        (!request.waypoints.empty() && request.waypoints.back() >= points.size())) {
        throw Error(ErrorCode::bad_request, "the waypoints must be numbers of the trace's points, and rise");
    }
    double latest = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const TracePoint& point = points[i];
        const auto refuse = [&](std::string_view problem) {
            throw Error(ErrorCode::bad_request, fmt::format("{} {}", point_label(i, point.at), problem), i);
        };
        check_range(point.at);
        if (!(point.accuracy_metres.value_or(0) >= 0)) refuse("has an accuracy that is not 0 or more metres");
        if (i == 0 || point.starts_part) latest = std::numeric_limits<double>::lowest();
        if (!point.seconds) continue;
        if (!std::isfinite(*point.seconds)) refuse("has a time that is not a number");
        if (*point.seconds < latest) {
            refuse(fmt::format("is {:g} s earlier than the point before it; sort the trace by time",
                               latest - *point.seconds));
        }
        latest = *point.seconds;
    }
}

/// Puts each point of a drive on it, and describes it.
class MatchingWriter {
  public:
    MatchingWriter(const Engine& engine, const MatchRequest& request, const Drive& drive)
        : graph_(engine.graph()),
          request_(request),
          drive_(drive),
          course_(graph_, drive.runs),
          builder_(engine, request.detail) {}

    void add_to(MatchResult& result) && {
        place_points();
        if (placed_.size() < 2) return;
        Matching matching{
            .confidence = confidence(), .first_point = placed_.front().point, .last_point = placed_.back().point};
        Course::Spot here = course_.spot_at(positions_.front());
        std::size_t waypoints = 0;
        Coordinate leg_start{};
        for (std::size_t i = 0; i < placed_.size(); ++i) {
            const std::size_t point = placed_[i].point;
            const bool is_listed = std::ranges::binary_search(request_.waypoints, point);
            const bool is_needed = is_listed || i == 0 || i + 1 == placed_.size();
            if (request_.tidy && !is_needed && placed_[i].visit == placed_[i - 1].visit) continue;
            Course::Spot spot = course_.spot_at(positions_[i]);
            const Coordinate given = request_.points[point].at;
            spot.snap.metres = metres_between(to_point(given), spot.snap.at);
            MatchedPoint& matched = result.points[point].emplace(MatchedPoint{
                waypoint_at(graph_.network, spot.snap), result.matchings.size(), {}, placed_[i].visit->alternatives});
            if (!is_needed && !request_.waypoints.empty()) continue;
            matched.waypoint = waypoints++;
            if (i > 0) {
                travel(std::exchange(here, spot), spot, matching.ways);
                builder_.end_leg(leg_start, given);
            }
            leg_start = given;
        }
        matching.route = std::move(builder_).finish();
        result.matchings.push_back(std::move(matching));
    }

  private:
    struct Placed {
        std::size_t point;
        const Drive::Visit* visit;
    };

    void place_points() {
        for (const Drive::Visit& visit : drive_.visits) {
            const Fix& fix = *visit.fix;
            const double reach = std::max(5 * fix.point_error_metres, 50.0);
            for (std::size_t point = fix.first_point; point < fix.end_point; ++point) {
                const Course::Nearest nearest =
                    course_.nearest(to_point(request_.points[point].at), course_.position_of(visit), reach);
                if (nearest.metres > reach) continue;
                placed_.push_back({point, &visit});
                positions_.push_back(nearest.position);
            }
        }
        make_rising(positions_);
    }

    /// A fix counts for less the further it is from the route, the more the route winds to get to it, and the more
    /// roads it could have been on. An outlier counts for nothing.
    [[nodiscard]] double confidence() const {
        double sum = 0;
        for (const Drive::Visit& visit : drive_.visits) {
            const Fix& fix = *visit.fix;
            const double position = course_.position_of(visit);
            const double off = course_.nearest(fix.at, position, 1).metres / fix.error_metres;
            double doubt = std::max(off - 2, 0.0) + 0.1 * static_cast<double>(visit.alternatives);
            if (&visit != drive_.visits.data()) {
                const Drive::Visit& before = *(&visit - 1);
                const double straight = metres_between(before.fix->at, fix.at) + 2 * fix.error_metres;
                const double driven = position - course_.position_of(before);
                constexpr double kBlindMetres = 5000;
                doubt += std::max(driven / straight - 1.5, 0.0) + std::abs(driven) / kBlindMetres;
            }
            sum += std::exp(-doubt);
        }
        const auto spanned = static_cast<double>(placed_.back().point - placed_.front().point + 1);
        return sum / static_cast<double>(drive_.visits.size()) * static_cast<double>(placed_.size()) / spanned;
    }

    /// A U-turn cuts the way into two paths.
    void travel(Course::Spot from, const Course::Spot& to, std::vector<std::int64_t>& ways) {
        path_.start = from.place;
        path_.vertices.clear();
        for (std::size_t i = from.run; i <= to.run; ++i) {
            const Drive::Run& run = drive_.runs[i];
            if (i > from.run && run.follows_u_turn) {
                const Course::Spot turn = course_.end_of(i - 1);
                path_.end = turn.place;
                builder_.add(path_, std::exchange(from.snap, turn.snap), turn.snap);
                path_ = {{run.vertex, run.from}, {}, {}};
            }
            path_.vertices.push_back(run.vertex);
            const bool moves = (i == to.run ? to.place.along : run.to) > (i == from.run ? from.place.along : run.from);
            const std::int64_t way = raw(graph_.network.way(edge_of(graph_.edges[run.vertex])).osm_id);
            if (moves && (ways.empty() || ways.back() != way)) ways.push_back(way);
        }
        path_.end = to.place;
        builder_.add(path_, from.snap, to.snap);
    }

    const TurnGraph& graph_;
    const MatchRequest& request_;
    const Drive& drive_;
    Course course_;
    RouteBuilder builder_;
    std::vector<Placed> placed_;
    std::vector<double> positions_;  // Of each that is placed.
    RoadPath path_;
};

[[noreturn]] void refuse_trace(const Engine& engine, const MatchRequest& request) {
    const Coordinate first = request.points.front().at;
    const Snap nearest = engine.snapper().snap_or_refuse(first, 0);
    throw Error(ErrorCode::no_route,
                fmt::format("the trace follows no road for {}: no two points in a row lie by roads that connect in "
                            "the time between them. Point 1 ({}) is {:.0f} m from the nearest; check --profile and "
                            "the times, or raise --accuracy",
                            engine.profile().name(), to_string(first), nearest.metres),
                0);
}

}  // namespace

MatchResult match_trace(const RoadMap& map, const MatchRequest& request) {
    check_request(request);
    const Engine engine(map, request.options, 1);
    const TraceQuality quality = judge_quality(request.points, engine.snapper());

    MatchResult result{std::string(engine.profile().name()), request.options.shortest, {}, {}};
    result.points.resize(request.points.size());
    Lattice lattice(engine, request, quality);
    for (const std::vector<Fix>& fixes :
         condense(request, quality.error_metres, pace_of(engine.graph().summary.travel))) {
        for (const Drive& drive : lattice.drives_through(fixes)) MatchingWriter(engine, request, drive).add_to(result);
    }
    if (result.matchings.empty()) refuse_trace(engine, request);
    return result;
}

}  // namespace osmroute
