#include "guidance/steps.hpp"

#include <algorithm>

#include "guidance/crossing.hpp"
#include "guidance/find_maneuvers.hpp"
#include "guidance/join_maneuvers.hpp"
#include "guidance/lanes.hpp"
#include "guidance/signs.hpp"

namespace osmroute {
namespace {

using enum ManeuverType;

/// The step at one end of a walk, which has the road's only bearing as its intersection.
Step end_step(const TurnGraph& graph, const Walk& walk, ManeuverType type, DirectedEdge edge) {
    const bool departs = type == depart;
    const std::size_t point = departs ? 0 : walk.points.size() - 1;
    const std::size_t segment = departs ? 0 : point - 1;
    const int bearing = whole_degrees(bearing_degrees(walk.points[segment], walk.points[segment + 1]));
    Step step{.type = type,
              .mode = mode_on(graph, edge),
              .drives_on_left = graph.network.driving_side(edge_of(edge)) == DrivingSide::left,
              .first_point = point,
              .last_point = walk.points.size() - 1};
    name_step(graph.network, edge, step);
    (departs ? step.bearing_after : step.bearing_before) = bearing;
    Intersection end{.location = walk.points[point].coordinate()};
    end.roads.push_back({static_cast<std::int16_t>(departs ? bearing : (bearing + 180) % 360), true});
    (departs ? end.out : end.in) = 0;
    if (departs) end.classes = classes_of(graph, edge);
    step.intersections.push_back(end);
    return step;
}

class StepWriter {
  public:
    StepWriter(const TurnGraph& graph, const Walk& walk, std::span<const Passing> passings)
        : graph_(graph), network_(graph.network), walk_(walk), passings_(passings) {}

    /// Steps must be asked for in order.
    Step write(const Maneuver& maneuver, const Maneuver& next) {
        Step step = maneuver.type == depart ? end_step(graph_, walk_, depart, edge(0)) : turn_step(maneuver);
        step.last_point = walk_.pieces[next.piece - 1].last_point;
        Totals totals;
        for (std::size_t piece = maneuver.piece; piece < next.piece; ++piece) totals += walk_.pieces[piece].totals;
        step.cost = cost_of(totals);
        add_intersections(maneuver, next, step);
        // A driver who has passed no side road does not think of the road as one that ends.
        if (step.type == end_of_road && !has_passed_side_road_) step.type = turn;
        has_passed_side_road_ = std::any_of(step.intersections.begin() + 1, step.intersections.end(),
                                            [](const Intersection& passed) { return passed.roads.size() > 2; });
        return step;
    }

  private:
    [[nodiscard]] DirectedEdge edge(std::size_t piece) const { return walk_.pieces[piece].edge; }

    [[nodiscard]] Step turn_step(const Maneuver& maneuver) const {
        const DirectedEdge first = edge(maneuver.piece);
        Step step{.type = maneuver.type,
                  .modifier = maneuver.modifier,
                  .bearing_before = whole_degrees(bearing_into(network_, walk_, maneuver.piece)),
                  .bearing_after = whole_degrees(bearing_out_of(network_, walk_, maneuver.piece)),
                  .exit = maneuver.exit,
                  .mode = mode_on(graph_, first),
                  .drives_on_left = network_.driving_side(edge_of(first)) == DrivingSide::left,
                  .first_point = walk_.pieces[maneuver.piece].first_point};
        name_step(network_, edge(maneuver.road), step);
        step.destinations = destinations_of(network_, edge(maneuver.road));
        if (step.destinations.empty() && maneuver.road != maneuver.piece && maneuver.exit == 0)
            step.destinations = destinations_of(network_, first);
        if (step.type == off_ramp || step.type == fork) step.exits = exits_of(network_, first);
        if (step.type == rotary) {
            step.rotary_name = network_.names(edge_of(first))["name"];
            step.rotary_pronunciation = network_.names(edge_of(first))["name:pronunciation"];
        }
        return step;
    }

    void add_intersections(const Maneuver& maneuver, const Maneuver& next, Step& step) {
        const auto end = std::ranges::lower_bound(passings_, next.piece, {}, &Passing::piece);
        step.intersections.reserve(step.intersections.size() + static_cast<std::size_t>(end - passings_.begin()));
        for (const Passing& passing : std::span(passings_.begin(), end)) {
            Intersection& intersection = step.intersections.emplace_back(passing.intersection);
            if (step.mode == TravelMode::driving) {
                intersection.lanes = passing.piece == maneuver.piece ? lanes_at(maneuver)
                                     : passing.piece > maneuver.road ? lanes_ahead(passing.piece)
                                                                     : Lanes{};
            }
            last_passed_ = passing.piece;
        }
        passings_ = {end, passings_.end()};
    }

    [[nodiscard]] Lanes lanes_at(const Maneuver& maneuver) const {
        if (maneuver.type == new_name || maneuver.type == notification) return lanes_ahead(maneuver.piece);
        if (maneuver.type == merge) return {};
        const bool is_round = maneuver.type == roundabout || maneuver.type == rotary;
        const Modifier way_out =
            is_round ? modifier_of(degrees_over(network_, walk_, maneuver.piece, maneuver.road)) : maneuver.modifier;
        // Arrows often end at the stop line, a few metres short of the junction.
        constexpr double kStopLineMetres = 30;
        std::size_t piece = maneuver.piece - 1;
        for (double metres = 0; piece > last_passed_ && lane_arrows(network_, edge(piece)).empty(); --piece) {
            metres += walk_.pieces[piece].totals.length.value();
            if (metres > kStopLineMetres) break;
        }
        return lanes_on(piece, is_round && is_ahead(way_out) ? Modifier::straight : way_out);
    }

    /// A way's arrows speak of the junction at its end, and not of the side roads along it.
    [[nodiscard]] Lanes lanes_ahead(std::size_t piece) const {
        if (network_.edges[edge_of(edge(piece - 1))].way == network_.edges[edge_of(edge(piece))].way) return {};
        return lanes_on(piece - 1, Modifier::straight);
    }

    [[nodiscard]] Lanes lanes_on(std::size_t piece, Modifier way_out) const {
        const std::string_view arrows = lane_arrows(network_, edge(piece));
        return arrows.empty() ? Lanes{} : lanes_for(arrows, way_out, network_.driving_side(edge_of(edge(piece))));
    }

    const TurnGraph& graph_;
    const Network& network_;
    const Walk& walk_;
    std::span<const Passing> passings_;  // Those that are still to come.
    std::size_t last_passed_ = 0;
    bool has_passed_side_road_ = false;
};

/// Starts to load the side roads of the whole walk, so that the waits for memory overlap.
void prefetch_junctions(const TurnGraph& graph, const Walk& walk) {
    const Network& network = graph.network;
    for (const Piece& piece : walk.pieces) {
        prefetch(network.leaving(network.tail(piece.edge)).data());
        prefetch(&graph.edge_flags[edge_of(piece.edge)]);
        prefetch(&graph.rule(edge_of(piece.edge)));
    }
    for (const Piece& piece : walk.pieces) {
        for (const DirectedEdge side : network.leaving(network.tail(piece.edge)))
            prefetch(&network.edges[edge_of(side)]);
    }
}

void add_side(Coordinate given, int heading, Step& step) {
    constexpr double kNearestMetres = 5;
    constexpr double kFarthestMetres = 300;
    const Point on_road = to_point(step.intersections.front().location);
    const double metres = metres_between(on_road, to_point(given));
    if (metres < kNearestMetres || metres > kFarthestMetres) return;
    const double degrees = turn_degrees(heading, bearing_degrees(on_road, to_point(given)));
    if (std::abs(degrees) > kStraight && std::abs(degrees) < 180 - kStraight)
        step.modifier = degrees > 0 ? Modifier::right : Modifier::left;
}

}  // namespace

std::vector<Step> make_steps(const TurnGraph& graph, const Walk& walk) {
    if (walk.pieces.empty()) {
        const DirectedEdge edge = directed(walk.first_edge, Direction::forward);
        std::vector<Step> steps{end_step(graph, walk, depart, edge), end_step(graph, walk, arrive, edge)};
        steps.front().cost = cost_of(walk.totals);
        return steps;
    }
    prefetch_junctions(graph, walk);
    Itinerary itinerary = find_maneuvers(graph, walk);
    join_maneuvers(graph, walk, itinerary.maneuvers);
    std::vector<Step> steps;
    steps.reserve(itinerary.maneuvers.size());
    StepWriter writer(graph, walk, itinerary.passings);
    for (std::size_t i = 0; i + 1 < itinerary.maneuvers.size(); ++i)
        steps.push_back(writer.write(itinerary.maneuvers[i], itinerary.maneuvers[i + 1]));
    steps.push_back(end_step(graph, walk, arrive, walk.pieces.back().edge));
    return steps;
}

void add_sides(Coordinate from, Coordinate to, std::vector<Step>& steps) {
    if (steps.front().cost.metres == 0 && steps.size() == 2) return;
    add_side(from, steps.front().bearing_after, steps.front());
    add_side(to, steps.back().bearing_before, steps.back());
}

}  // namespace osmroute
