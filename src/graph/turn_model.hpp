#pragma once

#include <optional>
#include <vector>

#include "graph/restriction_matcher.hpp"
#include "graph/speeds.hpp"
#include "graph/turn_graph.hpp"

namespace osmroute {

/// Applies a profile to a network: which vertices there are, which turns join them, and what each turn costs.
class TurnModel {
  public:
    TurnModel(const Network& network, const Profile& profile, std::span<const SegmentSpeed> speeds);

    /// Calls `visit(head)` for each turn at the end of the vertex's edge that is ever legal.
    void for_each_turn(VertexId tail, const auto& visit) const {
        const DirectedEdge from = edges[tail];
        const DirectedEdge back = reversed(from);
        const NodePassage& junction = passage_after(from);
        bool is_dead_end = true;
        if (junction.best_access != Access::closed) {
            for (const DirectedEdge to : network_.leaving(network_.head(from))) {
                if (to == back || !may_be_open(to)) continue;
                is_dead_end = is_dead_end && !is_open(to);
                if (const std::optional<VertexId> head = vertex_after(tail, to)) visit(*head);
            }
        }
        const bool at_barrier = junction.access > passage(from).access_when_used();
        if (may_be_open(back) && (is_dead_end || at_barrier || matcher_.prescribes(states_[tail], back))) {
            if (const std::optional<VertexId> head = vertex_after(tail, back)) visit(*head);
        }
    }

    /// For a turn of `for_each_turn` after an edge of that weight.
    [[nodiscard]] Arc arc(VertexId tail, VertexId head, Weight edge_weight) const;

    [[nodiscard]] std::vector<TimedTurn> timed_turns() const;

    [[nodiscard]] const WayRule& rule(EdgeId edge) const { return way_rules[network_.way(edge).tags]; }
    [[nodiscard]] const Passage& passage(DirectedEdge edge) const { return rule(edge_of(edge))[direction_of(edge)]; }
    [[nodiscard]] bool may_be_open(DirectedEdge edge) const { return first_vertex[edge] != first_vertex[next(edge)]; }
    [[nodiscard]] bool is_open(DirectedEdge edge) const { return is_open_[edge] != 0; }

    std::span<const SegmentSpeed> live_speeds;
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
    IdVector<DirectedEdge, std::uint8_t> is_open_;
    IdVector<DirectedEdge, std::uint8_t> has_conditional_;
    IdVector<VertexId, RestrictionMatcher::State> states_;
};

}  // namespace osmroute
