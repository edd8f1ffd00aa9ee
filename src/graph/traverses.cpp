#include "graph/traverses.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/parallel.hpp"

namespace osmroute {
namespace {

// Leaves room in an arc's 30 bits for the turn and its penalty. It is 62 days.
constexpr double kLargestEdgeWeight = 1 << 29;

/// In centimetres, for the few ways whose time is shared by length.
std::unordered_map<WayId, double> whole_way_lengths(const Network& network, const TurnModel& model) {
    std::unordered_map<WayId, double> lengths;
    for (const EdgeId edge : network.edges.ids()) {
        const WayRule& rule = model.rule(edge);
        if (rule.is_ferry || rule[Direction::forward].whole_way_seconds > 0 ||
            rule[Direction::backward].whole_way_seconds > 0) {
            lengths[network.edges[edge].way] += network.edges[edge].length.count;
        }
    }
    return lengths;
}

double live_metres_per_second(const Profile& profile, const SegmentSpeed& speed) {
    return std::min<double>(speed.kmh, profile.live_top_kmh.value_or(speed.kmh)) / 3.6;
}

/// In centimetres for each unit of weight, which is also metres a second.
double top_road_speed(const Profile& profile, const TurnModel& model) {
    double top = 0;
    for (const WayRule& rule : model.way_rules) {
        for (const Passage& passage : rule.passages) {
            if (rule.is_ferry || passage.best_access == Access::closed) continue;
            top = std::max(top, static_cast<double>(passage.metres_per_second) / passage.cost);
        }
    }
    for (const SegmentSpeed& speed : model.live_speeds) top = std::max(top, live_metres_per_second(profile, speed));
    return top;
}

/// The duration of an edge whose segments take `usual` between them, once some have live speeds; 0 if one is closed.
double with_live_speeds(const Network& network, const Profile& profile, std::span<const SegmentSpeed> speeds,
                        double usual) {
    ShapeBuffer<Point> buffer;
    const std::span<const Point> line = network.points(edge_of(speeds.front().edge), buffer);
    const double whole = network.edges[edge_of(speeds.front().edge)].length.value();
    double duration = usual;
    for (const SegmentSpeed& speed : speeds) {
        if (speed.kmh == 0) return 0;
        const double metres = metres_between(line[speed.segment], line[speed.segment + 1]);
        if (metres > 0) duration += 100 * metres / live_metres_per_second(profile, speed) - usual * metres / whole;
    }
    return std::max(duration, 1.0);
}

}  // namespace

IdVector<VertexId, Traverse> weigh_vertices(const Network& network, const Profile& profile, const TurnModel& model) {
    const std::unordered_map<WayId, double> way_lengths = whole_way_lengths(network, model);
    const double top_speed = top_road_speed(profile, model);
    IdVector<DirectedEdge, std::uint32_t> first_speed(model.live_speeds.empty() ? 0 : model.first_vertex.size());
    for (const SegmentSpeed& speed : model.live_speeds) ++first_speed[next(speed.edge)];
    std::partial_sum(first_speed.begin(), first_speed.end(), first_speed.begin());
    IdVector<VertexId, Traverse> traverses(model.edges.size());
    for_each_in_parallel<VertexId>(traverses.size(), [&](VertexId vertex) {
        const Edge& edge = network.edges[edge_of(model.edges[vertex])];
        const Passage& passage = model.passage(model.edges[vertex]);
        const double length = edge.length.count;
        double duration = passage.metres_per_second > 0 ? length / passage.metres_per_second : 0;
        const double boarding = model.rule(edge_of(model.edges[vertex])).boarding_seconds;
        const double share = passage.whole_way_seconds > 0 || boarding > 0 ? length / way_lengths.at(edge.way) : 0;
        duration += 100 * passage.whole_way_seconds * share;
        if (const DirectedEdge own = model.edges[vertex];
            !first_speed.empty() && first_speed[own] != first_speed[next(own)]) {
            duration = with_live_speeds(
                network, profile,
                model.live_speeds.subspan(first_speed[own], first_speed[next(own)] - first_speed[own]), duration);
        }
        // No edge weighs less than it would as the fastest road, so one fast ferry cannot weaken the bound of A*.
        const double weight = std::ceil(
            std::max(duration * passage.cost + 100 * boarding * share, top_speed > 0 ? length / top_speed : 0));
        if (weight > kLargestEdgeWeight) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("way {} has a stretch of {:.0f} km, whose weight is too large for a map; correct "
                                    "the positions of its nodes, or the profile's speed and cost",
                                    raw(network.ways[edge.way].osm_id), edge.length.value() / 1000));
        }
        traverses[vertex] = {
            static_cast<Weight>(weight), raw(passage.access), {static_cast<std::uint32_t>(std::ceil(duration))}};
    });
    return traverses;
}

}  // namespace osmroute
