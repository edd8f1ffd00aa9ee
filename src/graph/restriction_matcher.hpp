#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "profile/turn_rules.hpp"
#include "store/roads.hpp"

namespace osmroute {

/// Follows a walk through all restrictions at once, however they overlap (Aho-Corasick over directed edges). A state
/// is the longest recent stretch of the walk that begins some restriction.
class RestrictionMatcher {
  public:
    enum class State : std::uint32_t {};
    /// No restriction begins with any recent stretch.
    static constexpr State kFree{};

    /// One of the kinds that a timed restriction can be.
    struct Timed {
        RestrictionId restriction;
        RestrictionRule::Kind kind;
        bool holds_by_default;
    };

    void add(const Manoeuvre& manoeuvre, RestrictionRule::Kind kind, std::optional<Timed> timed = {});
    /// Call once, after the last `add`.
    void finish();

    /// The state of a walk that starts on the edge.
    [[nodiscard]] State start(DirectedEdge edge) const { return child(kFree, edge).value_or(kFree); }

    /// The state after the turn onto `edge`, or nothing if the turn is always forbidden.
    [[nodiscard]] std::optional<State> follow(State state, DirectedEdge edge) const;

    /// The timed restrictions that forbid the turn while they hold.
    [[nodiscard]] std::vector<Timed> timed_against(State state, DirectedEdge edge) const;

    /// Whether an `only_` restriction prescribes the turn.
    [[nodiscard]] bool prescribes(State state, DirectedEdge edge) const;

    /// Every state with its last edge. For each edge, that of a walk that starts there comes first.
    [[nodiscard]] std::vector<std::pair<DirectedEdge, State>> states_by_edge() const;

  private:
    /// What may come next: none of the edges, or only one of them.
    struct Demand {
        std::vector<DirectedEdge> edges;
        bool is_only;
        std::optional<Timed> timed;

        [[nodiscard]] bool forbids(DirectedEdge edge) const;
    };

    struct Node {
        DirectedEdge edge{};
        State parent{};
        std::uint32_t depth = 0;
        State shorter{};  // The state of the longest proper suffix of this stretch.
        std::vector<Demand> demands{};
    };

    [[nodiscard]] std::optional<State> child(State state, DirectedEdge edge) const;
    [[nodiscard]] State advance(State state, DirectedEdge edge) const;
    State add_child(State state, DirectedEdge edge);

    IdVector<State, Node> nodes_ = IdVector<State, Node>(1);
    std::map<std::pair<State, DirectedEdge>, State> children_;
};

}  // namespace osmroute
