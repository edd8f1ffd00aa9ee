#include "guidance/roundabouts.hpp"

#include <algorithm>
#include <numbers>

#include "guidance/maneuver.hpp"
#include "guidance/signs.hpp"

namespace osmroute {
namespace {

constexpr double kSmallRingMetres = 2 * std::numbers::pi * 15;
/// Ends the way round a ring that is mapped wrongly, and never comes back.
constexpr int kMostRingEdges = 64;

/// Whether four roads leave as those of a crossroads do, so that "left" and "right" are plain.
bool is_crossroads(ShortList<double, 5> bearings) {
    constexpr double kLeastDegreesApart = 60;
    if (bearings.size() != 4) return false;
    for (std::size_t i = 0; i < bearings.size(); ++i) {
        if (std::abs(turn_degrees(bearings[i], bearings[(i + 1) % 4])) < kLeastDegreesApart) return false;
    }
    return true;
}

}  // namespace

bool goes_round(const TurnGraph& graph, DirectedEdge edge) {
    if (!graph.network.traits(edge_of(edge)).is_ring()) return false;
    const TravelMode mode = mode_on(graph, edge);
    return mode == TravelMode::driving || mode == TravelMode::cycling;
}

bool passes_exit(const TurnGraph& graph, const Crossing& crossing) {
    return std::ranges::any_of(crossing.others, [&](const Branch& branch) {
        const RoadTraits traits = graph.network.traits(edge_of(branch.edge));
        // At the entry, a road that leads back is the last exit and not the first.
        if (branch.bend() > kOrdinary && !graph.network.traits(edge_of(crossing.from.edge)).is_ring()) return false;
        const bool is_driveway = traits.rank == RoadRank::service;
        return branch.may_enter && !traits.is_ring() && !is_driveway && !graph.passage(branch.edge).is_pushed;
    });
}

ManeuverType kind_of_ring(const TurnGraph& graph, DirectedEdge first) {
    const Network& network = graph.network;
    const std::string_view name = name_of(network, first).name;
    bool has_own_name = !name.empty();
    double metres = 0;
    ShortList<double, 5> arms;
    std::optional<DirectedEdge> edge = first;
    for (int count = 0; edge && count < kMostRingEdges && (count == 0 || edge != first); ++count) {
        metres += network.edges[edge_of(*edge)].length.value();
        const DirectedEdge last = *std::exchange(edge, std::nullopt);
        for (const DirectedEdge next : network.leaving(network.head(last))) {
            if (next == reversed(last) || !graph.edge_flags[edge_of(next)].is_open) continue;
            if (network.traits(edge_of(next)).is_ring()) {
                edge = next;
                continue;
            }
            has_own_name = has_own_name && name_of(network, next).name != name;
            if (!arms.full()) arms.push_back(network.start_bearing(next).value_or(0));
        }
    }
    if (metres > kSmallRingMetres) return has_own_name ? ManeuverType::rotary : ManeuverType::roundabout;
    return edge == first && is_crossroads(arms) ? ManeuverType::roundabout_turn : ManeuverType::roundabout;
}

}  // namespace osmroute
