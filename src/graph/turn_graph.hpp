#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "graph/network.hpp"
#include "profile/node_rules.hpp"
#include "profile/turn_rules.hpp"
#include "profile/way_rules.hpp"

namespace osmroute {

/// The start of a directed edge. An edge inside a via-way restriction has a further vertex for each history that
/// matters there; the first is the plain one.
enum class VertexId : std::uint32_t {};

enum class Metric { fastest, shortest };

/// The weight of entering a less open road: more than any detour, so that it is paid only where it must be.
inline constexpr Weight kAccessPenalty = 24 * 3600 * 100;
inline constexpr Weight kAccessPenaltyForShortest = 250 * 1000 * 100;

constexpr Weight access_penalty(Metric metric) {
    return metric == Metric::fastest ? kAccessPenalty : kAccessPenaltyForShortest;
}

/// A legal turn. Its weight is that of the whole edge before it and of the turn itself, which weighs its duration and
/// any access penalty.
struct Arc {
    VertexId other_end{};
    Weight weight : 30 = 0;
    /// Only a request's rules can open it.
    Weight is_closed : 1 = 0;
    /// A condition on the turn, or on the edge after it, can change it.
    Weight is_conditional : 1 = 0;
};

/// Each array of arcs ends with this many that belong to no vertex, so that a search may read ahead.
inline constexpr std::size_t kSpareArcs = 2;

/// What a search reads of a vertex, kept together so that it takes one cache miss.
struct SearchVertex {
    SpacePoint position;
    std::uint32_t first_out = 0;
    std::uint32_t first_in = 0;
};

/// Travelling the whole of a vertex's edge.
struct Traverse {
    Weight weight : 30 = 0;
    /// Its passage's `access`, which would otherwise take three more cache misses.
    Weight access_bits : 2 = 0;
    Duration duration{};

    [[nodiscard]] Access access() const { return static_cast<Access>(access_bits); }

    /// Closed by a live speed of zero, which no request lifts.
    [[nodiscard]] bool is_shut() const { return duration.count == 0; }
};

/// What snapping needs to know of an edge.
struct EdgeFlags {
    bool is_open : 1 = false;
    bool is_out_of_reach : 1 = false;  // In a tunnel or on the water, where people seldom start.
    bool in_large_network : 1 = false;
    bool leads_to_large_network : 1 = false;
    bool reached_from_large_network : 1 = false;
    std::uint8_t open_directions : 2 = 0;  // A bit for each.
    bool may_be_open : 1 = false;          // Under some request's rules.
};

/// A restriction that has a condition, listed under an edge that it starts from.
struct ConditionalRestriction {
    DirectedEdge from;
    RestrictionId restriction;

    auto operator<=>(const ConditionalRestriction&) const = default;
};

/// A turn that is forbidden while a restriction is of that kind.
struct TimedTurn {
    VertexId tail;
    VertexId head;
    RestrictionId restriction;
    RestrictionRule::Kind kind;
};

struct GraphSummary {
    /// The most centimetres that any edge covers for one unit of weight, which scales the bound of A*.
    double top_speed = 0;
    std::uint64_t open_centimetres = 0;
    std::uint64_t open_edges = 0;
    std::uint64_t island_edges = 0;
    std::array<Point, 2> example{};
    Travel travel = Travel::driving;
    std::uint32_t turn_at_stops = 0;
    std::uint32_t unreadable_conditions = 0;
    /// As `Possibilities` has them, for anything in the graph.
    std::uint8_t opens_by_time = 0;
    std::uint8_t opens_by_size = 0;
    std::uint8_t opens_when_larger = 0;
    std::uint8_t has_shut_edges = 0;
};

namespace section {

inline constexpr Section<GraphSummary> kGraphSummary{"graph_summary"};
inline constexpr Section<WayRule> kWayRules{"way_rules"};
inline constexpr Section<NodeRule> kNodeRules{"node_rules"};
inline constexpr Section<VertexId> kFirstVertex{"first_vertex"};
inline constexpr Section<DirectedEdge> kVertexEdges{"vertex_edges"};
inline constexpr Section<Traverse> kTraverses{"traverses"};
inline constexpr Section<SearchVertex> kSearchVertices{"search_vertices"};
inline constexpr Section<Arc> kArcsOut{"arcs_out"};
inline constexpr Section<Arc> kArcsIn{"arcs_in"};

inline constexpr Section<TimedTurn> kTimedTurns{"timed_turns"};
inline constexpr Section<EdgeFlags> kEdgeFlags{"edge_flags"};
inline constexpr Section<ConditionalRestriction> kConditionalRestrictions{"conditional_restrictions"};

}  // namespace section

class Closures;

/// One profile's graph of directed edges and the turns between them: all that any request can open. A copy is cheap.
struct TurnGraph {
    TurnGraph(const MapFile& file, const Network& roads, ProfileId owner);

    [[nodiscard]] std::size_t vertex_count() const { return edges.size(); }
    [[nodiscard]] std::size_t arc_count() const { return vertices.back().first_out; }

    /// Under the closures at departure, if there are any, and closed areas aside.
    [[nodiscard]] bool is_open(DirectedEdge edge) const {
        return closures != nullptr ? is_open_under_closures(edge)
                                   : (edge_flags[edge_of(edge)].open_directions >> raw(direction_of(edge)) & 1) != 0;
    }
    [[nodiscard]] bool is_open_under_closures(DirectedEdge edge) const;

    /// None if the edge is always closed in that direction.
    [[nodiscard]] IdRange<VertexId> vertices_of(DirectedEdge edge) const {
        return {first_vertex[edge], first_vertex[next(edge)]};
    }

    /// Of both directions.
    [[nodiscard]] IdRange<VertexId> vertices_on(EdgeId edge) const {
        return {first_vertex[directed(edge, Direction::forward)],
                first_vertex[directed(next(edge), Direction::forward)]};
    }

    /// There must be one.
    [[nodiscard]] const Arc& arc_between(VertexId tail, VertexId head) const {
        const Arc* arc = out(tail).data();
        while (arc->other_end != head) ++arc;
        return *arc;
    }

    [[nodiscard]] std::span<const Arc> out(VertexId vertex) const {
        return {arcs_out.data() + vertices[vertex].first_out, arcs_out.data() + vertices[next(vertex)].first_out};
    }

    [[nodiscard]] std::span<const Arc> in(VertexId vertex) const {
        return {arcs_in.data() + vertices[vertex].first_in, arcs_in.data() + vertices[next(vertex)].first_in};
    }

    [[nodiscard]] Length length(VertexId vertex) const { return network.edges[edge_of(edges[vertex])].length; }
    [[nodiscard]] const WayRule& rule(EdgeId edge) const { return way_rules[network.way(edge).tags]; }
    [[nodiscard]] const Passage& passage(DirectedEdge edge) const { return rule(edge_of(edge))[direction_of(edge)]; }

    /// Passing the junction at the end of the edge.
    [[nodiscard]] const NodePassage& passage_after(DirectedEdge edge) const {
        return node_rules[network.junction_tags[network.head(edge)]][direction_of(edge)];
    }

    /// The weight of an arc that leaves `tail`, under `Metric::shortest`.
    [[nodiscard]] std::int64_t shortest_weight(VertexId tail, Weight arc_weight) const {
        const std::int64_t penalties = (arc_weight - traverses[tail].weight) / kAccessPenalty;
        return length(tail).count + penalties * kAccessPenaltyForShortest;
    }

    /// In hundredths of a second, for an arc that leaves `tail`.
    [[nodiscard]] std::int64_t turn_duration(VertexId tail, Weight arc_weight) const {
        return (arc_weight - traverses[tail].weight) % kAccessPenalty;
    }

    /// From the start of a vertex's edge to a place along it.
    [[nodiscard]] Totals totals_along(VertexId vertex, Length along, Metric metric) const;

    /// The arc must be one of `out(tail)`.
    [[nodiscard]] Totals totals_of(VertexId tail, const Arc& arc, Metric metric) const {
        return {metric == Metric::fastest ? arc.weight : shortest_weight(tail, arc.weight),
                length(tail),
                {traverses[tail].duration.count + turn_duration(tail, arc.weight)}};
    }

    /// There must be an arc between the two.
    [[nodiscard]] Totals totals_between(VertexId tail, VertexId head, Metric metric) const {
        return totals_of(tail, arc_between(tail, head), metric);
    }

    const Network& network;
    ProfileId profile;
    GraphSummary summary;
    IdSpan<TagSetId, WayRule> way_rules;
    IdSpan<TagSetId, NodeRule> node_rules;
    IdSpan<DirectedEdge, VertexId> first_vertex;
    IdSpan<VertexId, DirectedEdge> edges;
    IdSpan<VertexId, Traverse> traverses;
    IdSpan<VertexId, SearchVertex> vertices;  // With one more at the end.
    std::span<const Arc> arcs_out;
    std::span<const Arc> arcs_in;
    IdSpan<EdgeId, EdgeFlags> edge_flags;
    std::span<const ConditionalRestriction> conditional_restrictions;  // Sorted.
    std::span<const TimedTurn> timed_turns;                            // Sorted by tail.
    /// Set in a request's own copy, if it has rules.
    const Closures* closures = nullptr;
};

}  // namespace osmroute
