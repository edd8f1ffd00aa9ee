#include "services/explain.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "guidance/walk.hpp"
#include "services/journey.hpp"
#include "services/reweigh.hpp"
#include "services/trespass.hpp"

namespace osmroute {
namespace {

using Verdict = Explanation::Verdict;

/// The middle of an edge, to be passed in one direction.
Snap middle_of(const Network& network, DirectedEdge edge) {
    ShapeBuffer<Point> buffer;
    const std::span<const Point> line = network.points(edge_of(edge), buffer);
    const auto segment = static_cast<std::uint32_t>((line.size() - 1) / 2);
    const Point at = interpolated(line[segment], line[segment + 1], 0.5);
    const double along = 100 * (metres_along(line.first(segment + 1)) + metres_between(line[segment], at));
    Snap snap{edge_of(edge),
              segment,
              2 * segment + 1,
              {std::min(static_cast<std::uint32_t>(along), network.edges[edge_of(edge)].length.count)}};
    snap.at = at;
    snap.allows[raw(direction_of(reversed(edge)))] = false;
    return snap;
}

class Explainer {
  public:
    Explainer(const RoadMap& map, const ExplainRequest& request)
        : request_(request),
          engine_(map, request.options, 1),
          graph_(engine_.graph()),
          finder_(engine_.borrow_finder()),
          blame_(engine_, request.options.rules),
          from_(engine_.snapper().snap_or_refuse(request.from, 0)),
          to_(engine_.snapper().snap_or_refuse(request.to, 1)) {}

    Explanation explain() {
        const std::vector<EdgeId> edges = request_.way ? edges_of(*request_.way) : std::vector<EdgeId>{};
        Explanation result;
        std::optional<Walk> best = walk({from_, to_});
        if (!best) {
            result.obstacles = find_obstacles(blame_, from_, to_);
            from_ = engine_.stop_at(request_.from, from_, Role::source).moved();
            to_ = engine_.stop_at(request_.to, to_, Role::target).moved();
            best = walk({from_, to_});
        }
        if (!best) {
            result.verdict = Verdict::no_route;
            result.summary = fmt::format("There is no route for {}. In the way:", engine_.profile().name());
            return result;
        }
        result.route = cost_of(best->totals);
        if (request_.way) return explain_way(edges, *best);
        result.summary =
            result.obstacles.empty()
                ? "There is a route, and nothing is in the way."
                : "There is a route only because a point moves off its nearest road. In the way from there:";
        return result;
    }

  private:
    [[nodiscard]] std::vector<EdgeId> edges_of(std::int64_t way) const {
        std::vector<EdgeId> edges;
        for (const EdgeId edge : graph_.network.edges.ids()) {
            if (raw(graph_.network.way(edge).osm_id) == way) edges.push_back(edge);
        }
        if (!edges.empty()) return edges;
        throw Error(
            ErrorCode::bad_request,
            fmt::format(
                "way {} is not in the map: it is no highway or ferry, or lies outside the extract; check its id", way));
    }

    /// The best route through the stops, as one list of pieces with its totals.
    std::optional<Walk> walk(const std::vector<Snap>& stops) {
        const std::optional<Journey> journey = JourneyPlanner(graph_, engine_.metric(), stops, false).best(*finder_);
        if (!journey) return std::nullopt;
        Walk whole;
        for (std::size_t leg = 0; leg < journey->size(); ++leg) {
            const Walk part = lay_out_under_rules(graph_, engine_.metric(), (*journey)[leg], stops[leg], stops[leg + 1],
                                                  whole.totals.duration.count);
            whole.pieces.insert(whole.pieces.end(), part.pieces.begin(), part.pieces.end());
            whole.totals += part.totals;
        }
        return whole;
    }

    Explanation explain_way(std::span<const EdgeId> edges, const Walk& best) {
        const std::string way = blame_.label(edges.front());
        Explanation result{.route = cost_of(best.totals)};
        const auto conclude = [&](Verdict verdict, std::string summary) {
            result.verdict = verdict;
            result.summary = std::move(summary);
            return result;
        };
        if (std::ranges::any_of(
                best.pieces, [&](const Piece& piece) { return std::ranges::count(edges, edge_of(piece.edge)) > 0; })) {
            return conclude(Verdict::way_taken, fmt::format("The route does take {}.", way));
        }
        std::optional<Walk> over;
        std::optional<DirectedEdge> open;
        for (const EdgeId edge : edges) {
            for (const Direction direction : kDirections) {
                if (blame_.is_closed(directed(edge, direction))) {
                    if (result.obstacles.empty()) result.obstacles.push_back(blame_.way(directed(edge, direction)));
                    continue;
                }
                open = directed(edge, direction);
                std::optional<Walk> other = walk({from_, middle_of(graph_.network, *open), to_});
                if (other && (!over || other->totals < over->totals)) over = std::move(other);
            }
        }
        if (!open) return conclude(Verdict::way_closed, fmt::format("The route cannot take {}, which is closed:", way));
        if (!over) {
            const Snap middle = middle_of(graph_.network, *open);
            const bool is_reached = walk({from_, middle}).has_value();
            result.obstacles = is_reached ? find_obstacles(blame_, middle, to_) : find_obstacles(blame_, from_, middle);
            return conclude(Verdict::way_unreachable,
                            fmt::format("{} is open but unreachable: no route leads {}. In the way:", way,
                                        is_reached ? "on from it to the end" : "to it from the start"));
        }
        const Totals extra = over->totals - best.totals;
        result.extra = cost_of(extra);
        if (extra.weight >= access_penalty(metric_of(request_.options)) / 2 && add_restricted(*over, best, result)) {
            return conclude(
                Verdict::way_restricted,
                fmt::format("A route over {} is taken only if nothing else connects, because of this:", way));
        }
        add_reasons_to_turn_back(*over, result);
        return conclude(Verdict::way_slower,
                        comparison(way, *result.extra) + (result.obstacles.empty() ? "" : " This may be why:"));
    }

    bool add_restricted(const Walk& over, const Walk& best, Explanation& result) const {
        std::vector<Obstacle> found;
        const Closures& closures = blame_.closures();
        for (std::size_t i = 1; i < over.pieces.size(); ++i) {
            const DirectedEdge from = over.pieces[i - 1].edge;
            const DirectedEdge to = over.pieces[i].edge;
            if (std::ranges::count(best.pieces, to, &Piece::edge) > 0 &&
                std::ranges::count(best.pieces, from, &Piece::edge) > 0)
                continue;
            if (closures.access(to) > closures.access(from)) {
                found.push_back(blame_.way(to, closures.access(to)));
            } else if (to != reversed(from) && closures.access_after(from) > closures.access(from)) {
                found.push_back(blame_.node_after(from, closures.access_after(from)));
            }
        }
        if (!found.empty()) result.obstacles = found;
        return !found.empty();
    }

    /// A way with a barrier in it can be entered and left again, which is not what the asker has in mind.
    void add_reasons_to_turn_back(const Walk& over, Explanation& result) const {
        for (std::size_t i = 1; i < over.pieces.size(); ++i) {
            const DirectedEdge from = over.pieces[i - 1].edge;
            if (over.pieces[i].edge == reversed(from) && blame_.closures().access_after(from) == Access::closed) {
                result.obstacles.push_back(blame_.node_after(from));
            }
        }
    }

    [[nodiscard]] std::string comparison(const std::string& way, const Cost& extra) const {
        const std::string start = fmt::format("The best route over {} is", way);
        if (extra.weight == 0) return start + " just as good; one of the two had to be chosen.";
        if (request_.options.shortest) return fmt::format("{} longer by {:.1f} metres.", start, extra.metres);
        const std::string length =
            fmt::format("{:.0f} m {}", std::abs(extra.metres), extra.metres < 0 ? "shorter" : "longer");
        if (extra.seconds > 0) return fmt::format("{} slower by {:.1f} seconds, and {}.", start, extra.seconds, length);
        return fmt::format(
            "{} {:.1f} seconds quicker and {}, but the profile's costs for its roads make it count as slower by {:.1f} "
            "seconds.",
            start, -extra.seconds, length, extra.weight);
    }

    const ExplainRequest& request_;
    Engine engine_;
    const TurnGraph& graph_;
    Finder finder_;
    Blame blame_;
    Snap from_;
    Snap to_;
};

}  // namespace

Explanation explain_route(const RoadMap& map, const ExplainRequest& request) {
    return Explainer(map, request).explain();
}

}  // namespace osmroute
