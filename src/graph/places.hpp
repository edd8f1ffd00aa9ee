#pragma once

#include <boost/container/small_vector.hpp>

#include <span>
#include <vector>

#include "graph/snap.hpp"
#include "graph/turn_graph.hpp"

namespace osmroute {

/// Being at a snapped point, facing one way, with one history.
struct Place {
    VertexId vertex{};
    Length along{};  // From the start of the vertex's edge.

    bool operator==(const Place&) const = default;
};

using Places = boost::container::small_vector<Place, 4>;

/// Starts to load what the places and seeds of a snap will need.
inline void prefetch_places(const TurnGraph& graph, const Snap& snap) {
    const std::size_t vertex = raw(graph.first_vertex[directed(snap.edge, Direction::forward)]);
    prefetch(graph.edges.data() + vertex);
    prefetch(graph.traverses.data() + vertex);
}

/// The ways to set out from a snap. At a junction these are all its edges, whichever of them the point snapped to.
Places departures(const TurnGraph& graph, const Snap& snap);

/// The ways to get to a snap, with any history. Where a closed area cuts its edge, one of the `starts` may be the only
/// place from which it is reached.
Places arrivals(const TurnGraph& graph, const Snap& snap, const Places& starts = {});

/// Where a search starts or ends, and what that adds to the totals between the starts of two vertices' edges.
struct Seed {
    VertexId vertex{};
    Totals totals{};
    /// Which of the places it stands for.
    std::uint32_t place = 0;
    /// The seed is a successor of that place's vertex.
    bool is_successor = false;
};

using Seeds = boost::container::small_vector<Seed, 4>;

/// The part of an edge before a departure is taken off.
Seed source_seed(const TurnGraph& graph, Metric metric, const Place& departure, std::uint32_t index);

Seeds target_seeds(const TurnGraph& graph, Metric metric, const Places& ends);

/// The seeds that follow a start's own, if the end of its edge can be reached.
void append_successors(const TurnGraph& graph, Metric metric, const Place& start, const Seed& seed, Seeds& seeds);

/// Seeds for a search from `starts` to `ends`, where `spent[i]`, if given, was spent on the way to start i. A start
/// that has an end behind it on its own edge gives way to its successors, as that end takes a loop to reach. So does
/// one whose edge a closed area cuts.
Seeds source_seeds(const TurnGraph& graph, Metric metric, const Places& starts, const Places& ends,
                   std::span<const Totals> spent = {});

/// A way from one place to another. Its vertices include those of both places.
struct RoadPath {
    Place start;
    Place end;
    std::vector<VertexId> vertices;
};

}  // namespace osmroute
