#pragma once

#include <optional>
#include <vector>

#include "graph/restriction_matcher.hpp"
#include "graph/turn_graph.hpp"

namespace osmroute {

/// Applies a profile to a network: which vertices there are, which turns join them, and what each turn costs.
class TurnModel {
  public:
    TurnModel(const Network& network, const Profile& profile);

    /// Calls `visit(head)` for each legal turn at the end of the vertex's edge.
    void for_each_turn(VertexId tail, const auto& visit) const {
        const DirectedEdge from = edges[tail];
        const DirectedEdge back = reversed(from);
        const Access at_junction = passage_after(from).access;
        bool is_dead_end = true;
        if (at_junction != Access::closed) {
            for (const DirectedEdge to : network_.leaving(network_.head(from))) {
                if (to == back || !is_open(to)) continue;
                is_dead_end = false;
                if (const std::optional<VertexId> head = vertex_after(tail, to)) visit(*head);
            }
        }
        const bool at_barrier = at_junction > passage(from).access;
        if (is_open(back) && (is_dead_end || at_barrier || matcher_.prescribes(states_[tail], back))) {
            if (const std::optional<VertexId> head = vertex_after(tail, back)) visit(*head);
        }
    }

    [[nodiscard]] Weight turn_weight(DirectedEdge from, DirectedEdge to) const;

    [[nodiscard]] const WayRule& rule(EdgeId edge) const { return way_rules[network_.way(edge).tags]; }
    [[nodiscard]] const Passage& passage(DirectedEdge edge) const { return rule(edge_of(edge))[direction_of(edge)]; }
    [[nodiscard]] bool is_open(DirectedEdge edge) const { return first_vertex[edge] != first_vertex[next(edge)]; }

    IdVector<TagSetId, WayRule> way_rules;
    IdVector<TagSetId, NodeRule> node_rules;
    IdVector<DirectedEdge, VertexId> first_vertex;
    IdVector<VertexId, DirectedEdge> edges;
    std::vector<ConditionalRestriction> conditional_restrictions;

  private:
    void judge_tags();
    void match_restrictions();
    void number_vertices();

    [[nodiscard]] const NodePassage& passage_after(DirectedEdge edge) const {
        return node_rules[network_.junction_tags[network_.head(edge)]][direction_of(edge)];
    }
    [[nodiscard]] std::optional<VertexId> vertex_after(VertexId tail, DirectedEdge to) const;
    [[nodiscard]] bool has_side_road(JunctionId junction) const;

    const Network& network_;
    const Profile& profile_;
    RestrictionMatcher matcher_;
    IdVector<VertexId, RestrictionMatcher::State> states_;
};

}  // namespace osmroute
