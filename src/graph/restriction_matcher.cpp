#include "graph/restriction_matcher.hpp"

#include <algorithm>

namespace osmroute {

bool RestrictionMatcher::Demand::forbids(DirectedEdge edge) const {
    return (std::ranges::count(edges, edge) > 0) != is_only;
}

void RestrictionMatcher::add(const Manoeuvre& manoeuvre, RestrictionRule::Kind kind, std::optional<Timed> timed) {
    const bool is_only = kind == RestrictionRule::Kind::only;
    for (const DirectedEdge from : manoeuvre.from) {
        State state = add_child(kFree, from);
        for (const DirectedEdge via : manoeuvre.via) {
            if (is_only) nodes_[state].demands.push_back({{via}, true, timed});
            state = add_child(state, via);
        }
        nodes_[state].demands.push_back({{manoeuvre.to.begin(), manoeuvre.to.end()}, is_only, timed});
    }
}

void RestrictionMatcher::finish() {
    std::vector<State> states;
    for (const State state : nodes_.ids()) {
        if (nodes_[state].depth > 1) states.push_back(state);
    }
    std::ranges::stable_sort(states, {}, [&](State state) { return nodes_[state].depth; });
    for (const State state : states)
        nodes_[state].shorter = advance(nodes_[nodes_[state].parent].shorter, nodes_[state].edge);
}

std::optional<RestrictionMatcher::State> RestrictionMatcher::follow(State state, DirectedEdge edge) const {
    for (State suffix = state; suffix != kFree; suffix = nodes_[suffix].shorter) {
        for (const Demand& demand : nodes_[suffix].demands) {
            if (!demand.timed && demand.forbids(edge)) return std::nullopt;
        }
    }
    return advance(state, edge);
}

std::vector<RestrictionMatcher::Timed> RestrictionMatcher::timed_against(State state, DirectedEdge edge) const {
    std::vector<Timed> found;
    for (; state != kFree; state = nodes_[state].shorter) {
        for (const Demand& demand : nodes_[state].demands) {
            if (demand.timed && demand.forbids(edge)) found.push_back(*demand.timed);
        }
    }
    return found;
}

bool RestrictionMatcher::prescribes(State state, DirectedEdge edge) const {
    for (; state != kFree; state = nodes_[state].shorter) {
        for (const Demand& demand : nodes_[state].demands) {
            const bool holds = !demand.timed || demand.timed->holds_by_default;
            if (holds && demand.is_only && demand.edges.size() == 1 && demand.edges.front() == edge) return true;
        }
    }
    return false;
}

std::vector<std::pair<DirectedEdge, RestrictionMatcher::State>> RestrictionMatcher::states_by_edge() const {
    std::vector<std::pair<DirectedEdge, State>> states;
    for (const State state : nodes_.ids()) {
        if (state == kFree) continue;
        states.emplace_back(nodes_[state].edge, state);
        states.emplace_back(nodes_[state].edge, start(nodes_[state].edge));
    }
    std::ranges::sort(states, {}, [&](const auto& entry) {
        return std::tuple(entry.first, nodes_[entry.second].depth, entry.second);
    });
    states.erase(std::unique(states.begin(), states.end()), states.end());
    return states;
}

std::optional<RestrictionMatcher::State> RestrictionMatcher::child(State state, DirectedEdge edge) const {
    const auto found = children_.find({state, edge});
    return found == children_.end() ? std::nullopt : std::optional(found->second);
}

RestrictionMatcher::State RestrictionMatcher::advance(State state, DirectedEdge edge) const {
    for (; state != kFree; state = nodes_[state].shorter) {
        if (const std::optional<State> longer = child(state, edge)) return *longer;
    }
    return start(edge);
}

RestrictionMatcher::State RestrictionMatcher::add_child(State state, DirectedEdge edge) {
    const auto added = children_.try_emplace({state, edge}, checked_id<State>(nodes_.size(), "restricted edges"));
    if (added.second) nodes_.push_back({edge, state, nodes_[state].depth + 1});
    return added.first->second;
}

}  // namespace osmroute
