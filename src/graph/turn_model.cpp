#include "graph/turn_model.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace osmroute {

TurnModel::TurnModel(const Network& network, const Profile& profile) : network_(network), profile_(profile) {
    judge_tags();
    match_restrictions();
    number_vertices();
}

void TurnModel::judge_tags() {
    const std::size_t count = network_.tag_sets.size();
    way_rules.resize(count);
    node_rules.resize(count);
    const auto judge = [&](TagSetId id) {
        way_rules[id] = judge_way(profile_, network_.tag_sets[id]);
        node_rules[id] = judge_node(profile_, network_.tag_sets[id]);
    };
    for_each_in_parallel<TagSetId>(count, judge, 64);
}

void TurnModel::match_restrictions() {
    for (const RestrictionId id : network_.restrictions.ids()) {
        const RestrictionRule rule = judge_restriction(profile_, network_.tag_sets[network_.restrictions[id].tags]);
        const Manoeuvre manoeuvre = network_.manoeuvre(id);
        if (rule.kind != RestrictionRule::Kind::none) matcher_.add(manoeuvre, rule.kind);
        if (rule.conditionals.empty()) continue;
        for (const DirectedEdge from : manoeuvre.from) conditional_restrictions.push_back({from, id});
    }
    matcher_.finish();
    std::ranges::sort(conditional_restrictions);
}

void TurnModel::number_vertices() {
    const auto restricted = matcher_.states_by_edge();
    auto state = restricted.begin();
    const std::size_t directed_edges = 2 * network_.edges.size();
    checked_id<VertexId>(directed_edges + restricted.size(), "vertices");
    first_vertex.reserve(directed_edges + 1);
    edges.reserve(directed_edges + restricted.size());
    states_.reserve(directed_edges + restricted.size());
    for (const DirectedEdge edge : IdRange<DirectedEdge>(directed_edges)) {
        first_vertex.push_back(static_cast<VertexId>(edges.size()));
        const auto add = [&](RestrictionMatcher::State history) {
            if (passage(edge).access == Access::closed) return;
            edges.push_back(edge);
            states_.push_back(history);
        };
        if (state == restricted.end() || state->first != edge) add(RestrictionMatcher::kFree);
        for (; state != restricted.end() && state->first == edge; ++state) add(state->second);
    }
    first_vertex.push_back(static_cast<VertexId>(edges.size()));
}

std::optional<VertexId> TurnModel::vertex_after(VertexId tail, DirectedEdge to) const {
    VertexId head = first_vertex[to];
    if (states_[tail] == RestrictionMatcher::kFree) return head;
    const std::optional<RestrictionMatcher::State> state = matcher_.follow(states_[tail], to);
    if (!state) return std::nullopt;
    while (states_[head] != *state) head = next(head);
    return head;
}

bool TurnModel::has_side_road(JunctionId junction) const {
    const auto is_used = [&](DirectedEdge edge) { return is_open(edge) || is_open(reversed(edge)); };
    return std::ranges::count_if(network_.leaving(junction), is_used) > 2;
}

Weight TurnModel::turn_weight(DirectedEdge from, DirectedEdge to) const {
    const bool turns_back = to == reversed(from);
    // One who turns back does not pass the node.
    const NodePassage node = turns_back ? NodePassage{} : passage_after(from);
    double seconds = node.seconds;
    if (turns_back) {
        seconds += profile_.delays.u_turn;
    } else if (has_side_road(network_.head(from))) {
        seconds += turn_seconds(profile_, network_.turn_degrees(from, to), network_.driving_side(edge_of(from)));
    }
    const bool enters_less_open = std::max(node.access, passage(to).access) > passage(from).access;
    return static_cast<Weight>(std::lrint(seconds * 100)) + (enters_less_open ? kAccessPenalty : 0);
}

}  // namespace osmroute
