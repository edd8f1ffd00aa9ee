#include "services/trespass.hpp"

#include <osmroute/search/astar.hpp>

#include <algorithm>
#include <unordered_set>

#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

/// Every edge in both directions, with every turn, where breaking a rule costs more than any legal detour. A vertex is
/// one of the turn graph, or after those a directed edge that has none.
class LawlessGraph {
  public:
    using Vertex = std::uint32_t;
    using Cost = std::int64_t;

    explicit LawlessGraph(const Blame& blame) : blame_(blame), graph_(blame.graph()), network_(graph_.network) {
        checked_id<Vertex>(vertex_count(), "vertices to explain a route");
    }

    [[nodiscard]] std::size_t vertex_count() const { return graph_.vertex_count() + 2 * network_.edges.size(); }

    [[nodiscard]] Vertex vertex_for(DirectedEdge edge) const {
        const IdRange<VertexId> own = graph_.vertices_of(edge);
        return own.empty() ? static_cast<Vertex>(graph_.vertex_count() + raw(edge)) : raw(own.front());
    }

    [[nodiscard]] DirectedEdge edge_at(Vertex vertex) const {
        return vertex < graph_.vertex_count() ? graph_.edges[VertexId{vertex}]
                                              : static_cast<DirectedEdge>(vertex - graph_.vertex_count());
    }

    void successors(Vertex tail, auto&& visit) const {
        const DirectedEdge from = edge_at(tail);
        for (const DirectedEdge to : network_.leaving(network_.head(from))) {
            const Arc* const arc = arc_onto(tail, to);
            if (arc == nullptr && to == reversed(from)) continue;
            const int breaches = (breaks_node(from, to) ? 1 : 0) + (breaks_restriction(tail, to) ? 1 : 0);
            visit(arc != nullptr ? raw(arc->other_end) : vertex_for(to),
                  breaches * kBreach + cost_of_entering(to, &from));
        }
        for (const Snap& across : gaps_after(from)) {
            for (const Direction direction : kDirections) {
                const DirectedEdge to = directed(across.edge, direction);
                // A narrow gap is a likelier mistake than a one-way, and a wide one is not.
                visit(vertex_for(to), kBreach * 9 / 10 + static_cast<Cost>(across.metres * kBreach / 25) +
                                          cost_of_entering(to, nullptr));
            }
        }
    }

    /// `from` is null where nothing comes before. One closed road of many ways counts once.
    [[nodiscard]] Cost cost_of_entering(DirectedEdge to, const DirectedEdge* from) const {
        const Cost length = network_.edges[edge_of(to)].length.count;
        if (!blame_.is_closed(to)) return length;
        const bool is_never_for_us = graph_.vertices_on(edge_of(to)).empty();
        const bool goes_on = from != nullptr && blame_.is_closed(*from);
        return (goes_on ? kBreach / 50 : (is_never_for_us ? kBreach * 5 / 4 : kBreach)) + 100 * length;
    }

    [[nodiscard]] bool breaks_node(DirectedEdge from, DirectedEdge to) const {
        return to != reversed(from) && blame_.closures().access_after(from) == Access::closed;
    }

    [[nodiscard]] bool breaks_restriction(Vertex tail, DirectedEdge to) const {
        if (tail >= graph_.vertex_count() || graph_.vertices_of(to).empty() ||
            graph_.passage_after(edge_at(tail)).best_access == Access::closed)
            return false;
        const Arc* const arc = arc_onto(tail, to);
        return arc == nullptr || (arc->is_conditional != 0 && blame_.closures().restriction_on(VertexId{tail}, *arc));
    }

    /// The open roads near a dead end that it does not join.
    [[nodiscard]] std::vector<Snap> gaps_after(DirectedEdge edge) const {
        constexpr double kWidestGapMetres = 25;
        const JunctionId end = network_.head(edge);
        if (network_.leaving(end).size() != 1) return {};
        return snap_to_several(graph_, network_.junctions[end].at, kWidestGapMetres, 3,
                               [&](EdgeId other, Point /*start*/, Point /*end*/) { return other != edge_of(edge); });
    }

  private:
    static constexpr Cost kBreach = Cost{1} << 36;

    [[nodiscard]] const Arc* arc_onto(Vertex tail, DirectedEdge to) const {
        if (tail >= graph_.vertex_count()) return nullptr;
        const std::span<const Arc> arcs = graph_.out(VertexId{tail});
        const auto found =
            std::ranges::find_if(arcs, [&](const Arc& arc) { return graph_.edges[arc.other_end] == to; });
        return found == arcs.end() ? nullptr : &*found;
    }

    const Blame& blame_;
    const TurnGraph& graph_;
    const Network& network_;
};

using Ends = std::vector<Terminal<LawlessGraph::Vertex, LawlessGraph::Cost>>;

/// The edges by which one leaves a snap, or gets to it, whether open or not.
std::vector<DirectedEdge> edges_at(const Network& network, const Snap& snap, bool is_arrival) {
    std::vector<DirectedEdge> edges;
    if (snap.is_at_junction()) {
        for (const DirectedEdge edge : network.leaving(snap.junction))
            edges.push_back(is_arrival ? reversed(edge) : edge);
    }
    for (const Direction direction : kDirections) {
        if (!snap.is_at_junction() && snap.allows[raw(direction)]) edges.push_back(directed(snap.edge, direction));
    }
    return edges;
}

std::vector<Obstacle> obstacles_along(const Blame& blame, const LawlessGraph& lawless,
                                      std::span<const LawlessGraph::Vertex> path) {
    const Network& network = blame.graph().network;
    std::vector<Obstacle> obstacles;
    const auto add = [&](Obstacle obstacle) {
        const auto is_same = [&](const Obstacle& other) {
            return other.object == obstacle.object && other.osm_id == obstacle.osm_id;
        };
        if (std::ranges::none_of(obstacles, is_same)) obstacles.push_back(std::move(obstacle));
    };
    std::vector<DirectedEdge> walked;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const DirectedEdge to = walked.emplace_back(lawless.edge_at(path[i]));
        const DirectedEdge from = walked[i == 0 ? 0 : i - 1];
        if (i > 0 && network.head(from) != network.tail(to)) {
            const std::vector<Snap> gaps = lawless.gaps_after(from);
            add(blame.gap(edge_of(from), network.junctions[network.head(from)].at, edge_of(to),
                          std::ranges::find(gaps, edge_of(to), &Snap::edge)->metres));
        } else if (i > 0) {
            if (lawless.breaks_node(from, to)) add(blame.node_after(from));
            const std::optional<Obstacle> restriction =
                lawless.breaks_restriction(path[i - 1], to) ? blame.restriction(walked) : std::nullopt;
            if (restriction) add(*restriction);
        }
        if (blame.is_closed(to)) add(blame.way(to));
    }
    return obstacles;
}

/// Goes back and forth between the two networks, each time to the nearest place on the other.
Obstacle narrowest_gap(const Blame& blame, const std::unordered_set<EdgeId>& reached, const Snap& from, Snap beyond) {
    const auto nearest = [&](Point point, bool is_reached, const Snap& otherwise) {
        return snap(blame.graph(), point, kAnyMetres,
                    [&](EdgeId edge, Point /*start*/, Point /*end*/) { return reached.contains(edge) == is_reached; })
            .value_or(otherwise);
    };
    Snap near = nearest(beyond.at, true, from);
    for (int round = 0; round < 4; ++round) {
        beyond = nearest(near.at, false, beyond);
        near = nearest(beyond.at, true, near);
    }
    return blame.gap(near.edge, near.at, beyond.edge, metres_between(near.at, beyond.at));
}

}  // namespace

std::vector<Obstacle> find_obstacles(const Blame& blame, const Snap& from, const Snap& to) {
    const TurnGraph& graph = blame.graph();
    const LawlessGraph lawless(blame);
    Ends targets;
    for (const DirectedEdge edge : edges_at(graph.network, to, true)) {
        targets.push_back({lawless.vertex_for(edge), 0});
        for (const VertexId copy : graph.vertices_of(edge)) targets.push_back({raw(copy), 0});
    }
    Ends sources;
    for (const DirectedEdge edge : edges_at(graph.network, from, false)) {
        const bool is_along = direction_of(edge) == Direction::forward;
        const bool has_target_behind = edge_of(edge) == to.edge && !to.is_at_junction() &&
                                       (is_along ? to.along < from.along : to.along > from.along);
        if (!has_target_behind) sources.push_back({lawless.vertex_for(edge), lawless.cost_of_entering(edge, nullptr)});
    }
    AStar search(lawless);
    std::unordered_set<EdgeId> reached;
    if (search.run(sources, targets)) return obstacles_along(blame, lawless, search.path());
    search.explore(sources, INT64_MAX,
                   [&](const auto& event) { reached.insert(edge_of(lawless.edge_at(event.vertex))); });
    return {narrowest_gap(blame, reached, from, to)};
}

}  // namespace osmroute
