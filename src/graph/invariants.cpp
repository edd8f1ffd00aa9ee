#include "graph/invariants.hpp"

#include <algorithm>

namespace osmroute {
namespace {

void check_edges(const Network& network, const Require& require) {
    ShapeBuffer<Point> buffer;
    for (const EdgeId id : network.edges.ids()) {
        const Edge& edge = network.edges[id];
        require(raw(edge.from) < network.junctions.size() && raw(edge.to) < network.junctions.size() &&
                    raw(edge.way) < network.ways.size(),
                "an edge's junctions and way exist");
        require(edge.shape_offset <= network.shapes.size() && edge.shape_size + 2U <= Edge::kMostPoints,
                "an edge's shape exists");
        const std::span<const Point> line = network.points(id, buffer);
        const double chord = chord_centimetres(in_space(line.front()), in_space(line.back()));
        require(edge.length.count > 0 && edge.length.count >= chord * Edge::kLeastShareOfChord,
                "an edge is no shorter than its chord");
        for (const Direction direction : kDirections) {
            const DirectedEdge one_way = directed(id, direction);
            require(std::ranges::count(network.leaving(network.tail(one_way)), one_way) == 1,
                    "a junction lists its edges");
        }
    }
}

void check_restrictions(const Network& network, const Require& require) {
    const auto exists = [&](DirectedEdge edge) { return raw(edge_of(edge)) < network.edges.size(); };
    require(std::ranges::all_of(network.restriction_members, exists), "a restriction's edges exist");
    for (const RestrictionId id : network.restrictions.ids()) {
        const Restriction& restriction = network.restrictions[id];
        require(std::size_t{restriction.first_member} + restriction.from_count + restriction.via_count +
                            restriction.to_count <=
                        network.restriction_members.size() &&
                    restriction.from_count > 0 && raw(restriction.tags) < network.tag_sets.size(),
                "a restriction's members and tags exist");
        const Manoeuvre manoeuvre = network.manoeuvre(id);
        JunctionId at = network.head(manoeuvre.from.front());
        for (const DirectedEdge via : manoeuvre.via) {
            require(network.tail(via) == std::exchange(at, network.head(via)),
                    "a restriction's via edges form a chain");
        }
        for (const DirectedEdge to : manoeuvre.to) require(network.tail(to) == at, "a restriction's edges meet");
    }
}

}  // namespace

void check_network(const Network& network, const Require& require) {
    require(network.junction_tags.size() == network.junctions.size(), "each junction has its tags");
    for (const TagSetId tags : network.junction_tags)
        require(raw(tags) < network.tag_sets.size(), "a junction's tags exist");
    for (const Way& way : network.ways) {
        require(raw(way.tags) < network.tag_sets.size() && raw(way.names) < network.name_sets.size(),
                "a way's tags exist");
    }
    check_edges(network, require);
    check_restrictions(network, require);
}

void check_turn_graph(const TurnGraph& graph, const Require& require) {
    const Network& network = graph.network;
    const std::size_t count = graph.vertex_count();
    require(graph.first_vertex.size() == 2 * network.edges.size() + 1 && graph.vertices.size() == count + 1 &&
                graph.traverses.size() == count && graph.edge_flags.size() == network.edges.size() &&
                graph.arc_count() + kSpareArcs == graph.arcs_out.size() &&
                graph.arcs_in.size() == graph.arcs_out.size() && graph.way_rules.size() == network.tag_sets.size() &&
                graph.node_rules.size() == network.tag_sets.size(),
            "a graph's arrays agree in size");
    require(std::ranges::is_sorted(graph.first_vertex) && raw(graph.first_vertex.back()) == count &&
                std::ranges::is_sorted(graph.vertices, {}, &SearchVertex::first_out) &&
                std::ranges::is_sorted(graph.vertices, {}, &SearchVertex::first_in) &&
                graph.vertices.back().first_out == graph.arc_count() &&
                graph.vertices.back().first_in == graph.arc_count(),
            "a graph's offsets ascend to the ends of their arrays");
    for (const DirectedEdge edge : IdRange<DirectedEdge>(2 * network.edges.size())) {
        for (const VertexId vertex : graph.vertices_of(edge))
            require(graph.edges[vertex] == edge, "an edge lists its vertices");
    }
    for (const VertexId tail : graph.edges.ids()) {
        for (const Arc& arc : graph.out(tail)) {
            require(raw(arc.other_end) < count &&
                        network.tail(graph.edges[arc.other_end]) == network.head(graph.edges[tail]),
                    "a turn joins edges that meet");
            require(graph.traverses[tail].weight > 0 && arc.weight >= graph.traverses[tail].weight,
                    "weights are positive");
            const double chord =
                chord_centimetres(graph.vertices[tail].position, graph.vertices[arc.other_end].position);
            require(chord * Edge::kLeastShareOfChord <= arc.weight * graph.summary.top_speed * (1 + 1e-9),
                    "the bound of A* is consistent");
            const auto is_twin = [&](const Arc& in) { return in.other_end == tail && in.weight == arc.weight; };
            require(std::ranges::any_of(graph.in(arc.other_end), is_twin), "each turn is stored in both directions");
        }
    }
}

}  // namespace osmroute
