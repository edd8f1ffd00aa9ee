#include "graph/turn_graph.hpp"

#include <algorithm>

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
      turn_durations(file.array(section::kTurnDurations.of(owner))),
      edge_flags(file.array(section::kEdgeFlags.of(owner))),
      conditional_restrictions(file.array(section::kConditionalRestrictions.of(owner))) {}

Totals TurnGraph::totals_along(VertexId vertex, Length along, Metric metric) const {
    const std::uint64_t whole = length(vertex).count;
    const auto part = [&](std::uint64_t value) {
        return static_cast<std::int64_t>((value * along.count + whole / 2) / whole);
    };
    return {metric == Metric::fastest ? part(traverses[vertex].weight) : along.count,
            along,
            {part(traverses[vertex].duration.count)}};
}

Totals TurnGraph::totals_of(VertexId tail, const Arc& arc, Metric metric) const {
    const std::int64_t turn = turn_durations[static_cast<std::size_t>(&arc - arcs_out.data())];
    return {metric == Metric::fastest ? arc.weight : shortest_weight(tail, arc.weight),
            length(tail),
            {traverses[tail].duration.count + turn}};
}

Totals TurnGraph::totals_between(VertexId tail, VertexId head, Metric metric) const {
    return totals_of(tail, *std::ranges::find(out(tail), head, &Arc::other_end), metric);
}

}  // namespace osmroute
