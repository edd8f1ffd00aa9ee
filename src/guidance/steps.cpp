#include "guidance/steps.hpp"

#include <cmath>

namespace osmroute {
namespace {

TravelMode mode_on(const TurnGraph& graph, DirectedEdge edge) {
    if (graph.rule(edge_of(edge)).is_ferry) return TravelMode::ferry;
    if (graph.passage(edge).is_pushed && graph.passage(edge).access != Access::closed) return TravelMode::pushing_bike;
    return static_cast<TravelMode>(graph.summary.travel);
}

Modifier modifier_of(double degrees) {
    const double size = std::abs(degrees);
    if (size < 20) return Modifier::straight;
    if (size < 50) return degrees > 0 ? Modifier::slight_right : Modifier::slight_left;
    if (size < 130) return degrees > 0 ? Modifier::right : Modifier::left;
    return degrees > 0 ? Modifier::sharp_right : Modifier::sharp_left;
}

Step step_on(const TurnGraph& graph, DirectedEdge edge) {
    const Network& network = graph.network;
    const Tags names = network.names(edge_of(edge));
    return {.name = std::string(names["name"]),
            .ref = std::string(names["ref"]),
            .road_class = std::string(network.tags(edge_of(edge))["highway"]),
            .mode = mode_on(graph, edge),
            .drives_on_left = network.driving_side(edge_of(edge)) == DrivingSide::left};
}

int bearing_of(const Walk& walk, std::size_t segment) {
    return static_cast<int>(std::lrint(bearing_degrees(walk.points[segment], walk.points[segment + 1])) % 360);
}

}  // namespace

std::vector<Step> make_steps(const TurnGraph& graph, const Walk& walk) {
    const bool is_empty = walk.pieces.empty();
    std::vector<Step> steps{
        step_on(graph, is_empty ? directed(walk.first_edge, Direction::forward) : walk.pieces[0].edge)};
    steps.back().type = ManeuverType::depart;
    steps.back().bearing_after = bearing_of(walk, 0);
    Totals totals = is_empty ? walk.totals : walk.pieces[0].totals;
    const auto start_step = [&](Step step, std::size_t point) {
        steps.back().cost = cost_of(std::exchange(totals, {}));
        steps.back().last_point = step.first_point = step.last_point = point;
        step.bearing_before = bearing_of(walk, point - 1);
        steps.push_back(std::move(step));
    };
    for (std::size_t i = 1; i < walk.pieces.size(); ++i) {
        const Piece& piece = walk.pieces[i];
        const DirectedEdge from = walk.pieces[i - 1].edge;
        Step step = step_on(graph, piece.edge);
        step.modifier =
            piece.edge == reversed(from) ? Modifier::uturn : modifier_of(graph.network.turn_degrees(from, piece.edge));
        const bool is_new_road = step.name != steps.back().name || step.ref != steps.back().ref;
        if (is_new_road || step.mode != steps.back().mode || step.modifier == Modifier::uturn) {
            if (step.modifier == Modifier::straight)
                step.type = is_new_road ? ManeuverType::new_name : ManeuverType::notification;
            step.bearing_after = bearing_of(walk, piece.first_point);
            start_step(std::move(step), piece.first_point);
        }
        totals += piece.totals;
    }
    Step arrival = steps.back();
    arrival.type = ManeuverType::arrive;
    arrival.modifier.reset();
    arrival.bearing_after = 0;
    arrival.cost = {};
    start_step(std::move(arrival), walk.points.size() - 1);
    return steps;
}

}  // namespace osmroute
