#include "guidance/crossing.hpp"

#include <algorithm>

#include "guidance/maneuver.hpp"

namespace osmroute {
namespace {

/// The turn at a point of the walk, between the places some way before it and some way after it.
double sweep_degrees(std::span<const Point> line, std::size_t at) {
    constexpr double kReachMetres = 25;
    std::size_t before = at - 1;
    std::size_t after = at + 1;
    while (before > 0 && metres_between(line[before], line[at]) < kReachMetres) --before;
    while (after + 1 < line.size() && metres_between(line[at], line[after]) < kReachMetres) ++after;
    return turn_degrees(bearing_degrees(line[before], line[at]), bearing_degrees(line[at], line[after]));
}

}  // namespace

// An edge whose nodes are all in one place has no bearing, and keeps that of the road before it.
double bearing_into(const Network& network, const Walk& walk, std::size_t piece) {
    for (std::size_t i = piece; i-- > 0;) {
        if (const std::optional<double> bearing = network.end_bearing(walk.pieces[i].edge)) return *bearing;
    }
    return network.start_bearing(walk.pieces[piece].edge).value_or(0);
}

double bearing_out_of(const Network& network, const Walk& walk, std::size_t piece) {
    const std::optional<double> bearing = network.start_bearing(walk.pieces[piece].edge);
    return bearing ? *bearing : bearing_into(network, walk, piece);
}

double degrees_over(const Network& network, const Walk& walk, std::size_t first, std::size_t last) {
    return turn_degrees(bearing_into(network, walk, first), bearing_out_of(network, walk, last));
}

Crossing::Crossing(const TurnGraph& graph, const Walk& walk, std::size_t piece) {
    const Network& network = graph.network;
    const Piece& before = walk.pieces[piece - 1];
    const double heading = bearing_into(network, walk, piece);
    const std::span<const Arc> turns = graph.out(before.vertex);
    const auto may_enter = [&](DirectedEdge edge) {
        return std::ranges::any_of(
            turns, [&](const Arc& arc) { return arc.is_closed == 0 && graph.edges[arc.other_end] == edge; });
    };
    const auto branch = [&](DirectedEdge edge, double bearing, bool is_legal) {
        return Branch{edge, static_cast<float>(bearing), static_cast<float>(turn_degrees(heading, bearing)), is_legal};
    };
    to = branch(walk.pieces[piece].edge, bearing_out_of(network, walk, piece), true);
    const DirectedEdge back = reversed(before.edge);
    from = branch(back, heading < 180 ? heading + 180 : heading - 180, back == to.edge || may_enter(back));
    for (const DirectedEdge edge : network.leaving(network.tail(to.edge))) {
        if (edge == from.edge || edge == to.edge || !graph.edge_flags[edge_of(edge)].is_open || others.full()) continue;
        others.push_back(branch(edge, network.start_bearing(edge).value_or(heading), may_enter(edge)));
    }
    // Where carriageways part or meet, a straight road is drawn with a kink.
    constexpr float kWidestKink = 50;
    const auto leads_ahead = [](const Branch& other) { return other.may_enter && other.bend() < kClearlyAside; };
    if (to.bend() > kStraight && to.bend() < kWidestKink && std::ranges::none_of(others, leads_ahead)) {
        const auto sweep = static_cast<float>(sweep_degrees(walk.points, walk.pieces[piece].first_point));
        if (std::abs(sweep) < to.bend()) to.degrees = sweep;
    }
}

TravelMode mode_on(const TurnGraph& graph, DirectedEdge edge) {
    const WayRule& rule = graph.rule(edge_of(edge));
    if (rule.is_ferry) return TravelMode::ferry;
    const Passage& passage = rule[direction_of(edge)];
    if (passage.is_pushed && passage.best_access != Access::closed) return TravelMode::pushing_bike;
    return static_cast<TravelMode>(graph.summary.travel);
}

RoadClasses classes_of(const TurnGraph& graph, DirectedEdge edge) {
    const WayRule& rule = graph.rule(edge_of(edge));
    const RoadTraits traits = graph.network.traits(edge_of(edge));
    return {.toll = traits.is_toll,
            .motorway = traits.rank == RoadRank::motorway,
            .ferry = rule.is_ferry,
            .restricted = rule[direction_of(edge)].access_when_used() != Access::open,
            .tunnel = rule.is_tunnel};
}

Intersection intersection_of(const TurnGraph& graph, const Crossing& crossing, Point at) {
    Intersection intersection{.location = at.coordinate(), .classes = classes_of(graph, crossing.to.edge)};
    auto& roads = intersection.roads;
    std::size_t in = 0;
    std::size_t out = 0;
    // Inserts in order of bearing, and keeps track of the two roads that are travelled.
    const auto add = [&](const Branch& branch) {
        const Intersection::Road road{static_cast<std::int16_t>(whole_degrees(branch.bearing)), branch.may_enter};
        std::size_t place = roads.size();
        roads.push_back(road);
        for (; place > 0 && roads[place - 1].bearing > road.bearing; --place) roads.begin()[place] = roads[place - 1];
        roads.begin()[place] = road;
        in += in >= place ? 1 : 0;
        out += out >= place ? 1 : 0;
        return place;
    };
    in = add(crossing.from);
    out = crossing.turns_back() ? in : add(crossing.to);
    for (const Branch& branch : crossing.others) add(branch);
    intersection.in = static_cast<std::uint8_t>(in);
    intersection.out = static_cast<std::uint8_t>(out);
    return intersection;
}

}  // namespace osmroute
