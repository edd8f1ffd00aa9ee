#include "graph/turn_model.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace osmroute {

TurnModel::TurnModel(const Network& network, const Profile& profile, std::span<const SegmentSpeed> speeds)
    : live_speeds(speeds), network_(network), profile_(profile) {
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
        if (rule.timed_kinds.empty() && rule.kind != RestrictionRule::Kind::none) matcher_.add(manoeuvre, rule.kind);
        for (const RestrictionRule::Kind kind : rule.timed_kinds)
            matcher_.add(manoeuvre, kind, {{id, kind, kind == rule.kind}});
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
    is_open_.resize(directed_edges);
    has_conditional_.resize(directed_edges);
    first_vertex.reserve(directed_edges + 1);
    edges.reserve(directed_edges + restricted.size());
    states_.reserve(directed_edges + restricted.size());
    for (const DirectedEdge edge : IdRange<DirectedEdge>(directed_edges)) {
        first_vertex.push_back(static_cast<VertexId>(edges.size()));
        const Passage& own = passage(edge);
        is_open_[edge] = own.access != Access::closed ? 1 : 0;
        has_conditional_[edge] = own.has_conditional ? 1 : 0;
        const auto add = [&](RestrictionMatcher::State history) {
            if (own.best_access == Access::closed) return;
            edges.push_back(edge);
            states_.push_back(history);
        };
        if (state == restricted.end() || state->first != edge) add(RestrictionMatcher::kFree);
        for (; state != restricted.end() && state->first == edge; ++state) add(state->second);
    }
    first_vertex.push_back(static_cast<VertexId>(edges.size()));
    for (const SegmentSpeed& speed : live_speeds) {
        if (speed.kmh == 0) is_open_[speed.edge] = 0;
    }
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
    const auto is_used = [&](DirectedEdge edge) { return may_be_open(edge) || may_be_open(reversed(edge)); };
    return std::ranges::count_if(network_.leaving(junction), is_used) > 2;
}

Arc TurnModel::arc(VertexId tail, VertexId head, Weight edge_weight) const {
    const DirectedEdge from = edges[tail];
    const DirectedEdge to = edges[head];
    const bool turns_back = to == reversed(from);
    // One who turns back does not pass the node.
    const NodePassage node = turns_back ? NodePassage{{Access::open}} : passage_after(from);
    double seconds = node.seconds;
    if (turns_back) {
        seconds += profile_.delays.u_turn;
    } else if (has_side_road(network_.head(from))) {
        seconds += turn_seconds(profile_, network_.turn_degrees(from, to), network_.driving_side(edge_of(from)));
    }
    const bool enters_less_open =
        std::max(node.access_when_used(), passage(to).access_when_used()) > passage(from).access_when_used();
    const Weight weight =
        edge_weight + static_cast<Weight>(std::lrint(seconds * 100)) + (enters_less_open ? kAccessPenalty : 0);
    const auto timed = matcher_.timed_against(states_[tail], to);
    const bool is_closed = !is_open(from) || !is_open(to) || node.access == Access::closed ||
                           std::ranges::any_of(timed, &RestrictionMatcher::Timed::holds_by_default);
    return {head, weight, is_closed, !timed.empty() || has_conditional_[to] != 0};
}

std::vector<TimedTurn> TurnModel::timed_turns() const {
    std::vector<TimedTurn> turns;
    for (const VertexId tail : edges.ids()) {
        if (states_[tail] == RestrictionMatcher::kFree) continue;
        for_each_turn(tail, [&](VertexId head) {
            for (const auto& timed : matcher_.timed_against(states_[tail], edges[head]))
                turns.push_back({tail, head, timed.restriction, timed.kind});
        });
    }
    return turns;
}

}  // namespace osmroute
