#include "graph/turn_graph.hpp"

#include <algorithm>

#include "graph/closures.hpp"

namespace osmroute {

TurnGraph::TurnGraph(const MapFile& file, const Network& roads, ProfileId owner)
    : network(roads),
      profile(owner),
      summary(file.value(section::kGraphSummary.of(owner))),
      way_rules(file.array(section::kWayRules.of(owner))),
      node_rules(file.array(section::kNodeRules.of(owner))),
      first_vertex(file.array(section::kFirstVertex.of(owner))),
      edges(file.array(section::kVertexEdges.of(owner))),
      traverses(file.array(section::kTraverses.of(owner))),
      vertices(file.array(section::kSearchVertices.of(owner))),
      arcs_out(file.array(section::kArcsOut.of(owner))),
      arcs_in(file.array(section::kArcsIn.of(owner))),

      edge_flags(file.array(section::kEdgeFlags.of(owner))),
      conditional_restrictions(file.array(section::kConditionalRestrictions.of(owner))),
      timed_turns(file.array(section::kTimedTurns.of(owner))) {}

bool TurnGraph::is_open_under_closures(DirectedEdge edge) const { return closures->access(edge) != Access::closed; }

Totals TurnGraph::totals_along(VertexId vertex, Length along, Metric metric) const {
    const std::uint64_t whole = length(vertex).count;
    const auto part = [&](std::uint64_t value) {
        return static_cast<std::int64_t>((value * along.count + whole / 2) / whole);
    };
    return {metric == Metric::fastest ? part(traverses[vertex].weight) : along.count,
            along,
            {part(traverses[vertex].duration.count)}};
}

}  // namespace osmroute
