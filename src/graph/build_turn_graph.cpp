#include "graph/build_turn_graph.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "graph/islands.hpp"
#include "graph/traverses.hpp"
#include "graph/turn_model.hpp"

namespace osmroute {
namespace {

using Vertices = IdVector<VertexId, SearchVertex>;

/// Places the vertices and makes room for their arcs.
Vertices lay_out_vertices(const Network& network, const TurnModel& model) {
    Vertices vertices(model.edges.size() + 1);
    for_each_in_parallel<VertexId>(model.edges.size(), [&](VertexId vertex) {
        vertices[vertex].position = in_space(network.junctions[network.tail(model.edges[vertex])].at);
        model.for_each_turn(vertex, [&](VertexId /*head*/) { ++vertices[vertex].first_out; });
    });
    std::size_t arcs = 0;
    for (SearchVertex& vertex : vertices) {
        arcs += std::exchange(vertex.first_out, checked_id<std::uint32_t>(arcs, "turns"));
    }
    return vertices;
}

std::vector<Arc> reverse_arcs(Vertices& vertices, std::span<const Arc> arcs_out) {
    for (const Arc& arc : arcs_out.first(vertices.back().first_out)) ++vertices[arc.other_end].first_in;
    std::uint32_t end = 0;
    for (SearchVertex& vertex : vertices) vertex.first_in = end += vertex.first_in;
    std::vector<Arc> arcs_in(arcs_out.size());
    for (const VertexId tail : IdRange<VertexId>(vertices.size() - 1)) {
        for (std::uint32_t arc = vertices[tail].first_out; arc < vertices[next(tail)].first_out; ++arc) {
            arcs_in[--vertices[arcs_out[arc].other_end].first_in] = {
                tail, arcs_out[arc].weight, arcs_out[arc].is_closed, arcs_out[arc].is_conditional};
        }
    }
    return arcs_in;
}

GraphSummary summarise(const Network& network, const Profile& profile, const Islands& islands, double top_speed) {
    GraphSummary summary{.top_speed = top_speed,
                         .example = islands.example,
                         .travel = profile.travel,
                         .turn_at_stops = profile.turn_at_stops ? 1U : 0U};
    for (const EdgeId edge : network.edges.ids()) {
        if (!islands.edge_flags[edge].is_open) continue;
        summary.open_centimetres += network.edges[edge].length.count;
        ++summary.open_edges;
        if (!islands.edge_flags[edge].in_large_network) ++summary.island_edges;
    }
    return summary;
}

void summarise_conditions(const Network& network, const Profile& profile, const TurnModel& model,
                          std::span<const TimedTurn> timed_turns, GraphSummary& summary) {
    IdVector<TagSetId, std::uint32_t> uses(network.tag_sets.size());
    const auto note = [&](TagSetId tags, const auto& rule) {
        for (const Possibilities& passage : rule.passages) {
            summary.opens_by_time |= passage.opens_by_time ? 1 : 0;
            summary.opens_by_size |= passage.opens_by_size ? 1 : 0;
            summary.opens_when_larger |= passage.opens_when_larger ? 1 : 0;
        }
        if (std::ranges::any_of(rule.passages, &Possibilities::has_conditional)) ++uses[tags];
    };
    for (const Way& way : network.ways) note(way.tags, model.way_rules[way.tags]);
    for (const TagSetId tags : network.junction_tags) {
        if (tags != TagSetId{}) note(tags, model.node_rules[tags]);
    }
    for (const ConditionalRestriction& entry : model.conditional_restrictions)
        ++uses[network.restrictions[entry.restriction].tags];
    for (const TimedTurn& turn : timed_turns) {
        const Tags tags = network.tag_sets[network.restrictions[turn.restriction].tags];
        if (restriction_kind_under(profile, tags, {profile.vehicle}) != turn.kind) continue;
        summary.opens_by_time = 1;
        summary.opens_by_size |= restriction_kind_under(profile, tags, {}) != turn.kind ? 1 : 0;
        summary.opens_when_larger |= restriction_kind_under(profile, tags, {kLargestVehicle}) != turn.kind ? 1 : 0;
    }
    for (const TagSetId id : uses.ids()) {
        const auto has_unreadable = [&](Direction direction) {
            return !std::ranges::all_of(
                ApplicableTags(network.tag_sets[id], profile.gait).conditionals(profile, direction),
                is_fully_understood, &Tag::value);
        };
        if (uses[id] > 0 && std::ranges::any_of(kDirections, has_unreadable)) summary.unreadable_conditions += uses[id];
    }
    summary.has_shut_edges = std::ranges::count(model.live_speeds, 0.F, &SegmentSpeed::kmh) > 0 ? 1 : 0;
}

double top_speed_of(const Network& network, const TurnModel& model, const IdVector<VertexId, Traverse>& traverses) {
    double top = 0;
    for (const VertexId vertex : traverses.ids()) {
        const double length = network.edges[edge_of(model.edges[vertex])].length.count;
        top = std::max(top, length / traverses[vertex].weight);
    }
    return top;
}

}  // namespace

void build_turn_graph(const Profile& profile, ProfileId id, MapWriter& writer) {
    const MapFile file = writer.written();
    const Network network(file);
    const Section<SegmentSpeed> speeds = section::kSpeeds.of(id);
    const TurnModel model(network, profile, file.has(speeds) ? file.array(speeds) : std::span<const SegmentSpeed>{});
    const std::vector<TimedTurn> timed_turns = model.timed_turns();
    writer.add(section::kTimedTurns.of(id), timed_turns);
    writer.add(section::kWayRules.of(id), model.way_rules);
    writer.add(section::kNodeRules.of(id), model.node_rules);
    writer.add(section::kFirstVertex.of(id), model.first_vertex);
    writer.add(section::kVertexEdges.of(id), model.edges);
    writer.add(section::kConditionalRestrictions.of(id), model.conditional_restrictions);

    IdVector<VertexId, Traverse> traverses = weigh_vertices(network, profile, model);
    const double top_speed = top_speed_of(network, model, traverses);
    writer.add(section::kTraverses.of(id), traverses);

    Vertices vertices = lay_out_vertices(network, model);
    std::vector<Arc> arcs_out(vertices.back().first_out + kSpareArcs);

    for_each_in_parallel<VertexId>(model.edges.size(), [&](VertexId tail) {
        std::uint32_t arc = vertices[tail].first_out;
        model.for_each_turn(tail,
                            [&](VertexId head) { arcs_out[arc++] = model.arc(tail, head, traverses[tail].weight); });
    });
    release(traverses);
    // Finding the islands reads only `first_out` of the vertices.
    Islands islands;
    tbb::parallel_invoke(
        [&] { islands = find_islands(network, model, std::span<const SearchVertex>(vertices), arcs_out); },
        [&] {
            writer.add(section::kArcsOut.of(id), arcs_out);
            writer.add(section::kArcsIn.of(id), reverse_arcs(vertices, arcs_out));
            writer.add(section::kSearchVertices.of(id), vertices);
        });
    writer.add(section::kEdgeFlags.of(id), islands.edge_flags);
    GraphSummary summary = summarise(network, profile, islands, top_speed);
    summarise_conditions(network, profile, model, timed_turns, summary);
    writer.add_value(section::kGraphSummary.of(id), summary);
}

}  // namespace osmroute
