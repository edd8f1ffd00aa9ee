#pragma once

#include <osmroute/route.hpp>

#include <cstddef>

#include "guidance/walk.hpp"

namespace osmroute {

/// A road at a junction, as one who arrives there sees it.
struct Branch {
    DirectedEdge edge;  // Directed away from the junction.
    float bearing;
    float degrees;  // Of the turn onto it, positive to the right.
    bool may_enter;

    [[nodiscard]] float bend() const { return std::abs(degrees); }
};

/// The junction between two pieces of a walk.
struct Crossing {
    /// Looks at the start of `walk.pieces[piece]`, which must not be the first.
    Crossing(const TurnGraph& graph, const Walk& walk, std::size_t piece);

    [[nodiscard]] bool turns_back() const { return from.edge == to.edge; }

    Branch from;
    Branch to;
    /// The other roads that the profile uses in either direction.
    ShortList<Branch, Intersection::kMostRoads - 2> others;
};

/// The bearing on which the walk comes to the start of a piece, and that on which it leaves.
double bearing_into(const Network& network, const Walk& walk, std::size_t piece);
double bearing_out_of(const Network& network, const Walk& walk, std::size_t piece);

/// The change of bearing over the junctions from the start of one piece to the start of a later one.
double degrees_over(const Network& network, const Walk& walk, std::size_t first, std::size_t last);

inline int whole_degrees(double bearing) { return static_cast<int>(std::lrint(bearing)) % 360; }

TravelMode mode_on(const TurnGraph& graph, DirectedEdge edge);

RoadClasses classes_of(const TurnGraph& graph, DirectedEdge edge);

/// Without its lanes.
Intersection intersection_of(const TurnGraph& graph, const Crossing& crossing, Point at);

}  // namespace osmroute
