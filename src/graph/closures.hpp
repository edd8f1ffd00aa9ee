#pragma once

#include <osmroute/rules.hpp>

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "geo/area.hpp"
#include "graph/turn_graph.hpp"

namespace osmroute {

/// The rules that do not depend on place or time, which an index can be built for.
struct StandingRules {
    RoadKinds avoided = 0;
    VehicleSize vehicle{};
    /// Everything that is open at any time counts as open, at its least weight: a bound for timed requests.
    bool at_any_time = false;

    bool operator==(const StandingRules&) const = default;
};

/// What is open under one request's rules. Threads may share it. Times are hundredths of a second after departure.
class Closures {
  public:
    /// Throws if the rules make no sense.
    Closures(const TurnGraph& graph, const Profile& profile, const Rules& rules);
    Closures(const TurnGraph& graph, const Profile& profile, const StandingRules& rules);

    [[nodiscard]] const StandingRules& standing() const { return standing_; }
    [[nodiscard]] std::optional<Moment> departure() const { return depart_; }
    [[nodiscard]] bool is_timed() const { return depart_.has_value(); }
    /// True if the rules close areas and kinds of road, and change nothing on the others. The graph's own flags then
    /// hold.
    [[nodiscard]] bool only_closes_roads() const { return only_closes_roads_; }
    [[nodiscard]] const Area* area() const { return area_ ? &*area_ : nullptr; }

    /// Whether any route may be lighter than under the profile alone.
    [[nodiscard]] bool may_open_roads() const;

    /// Closed areas aside.
    [[nodiscard]] Access access(DirectedEdge edge, std::int64_t time = 0) const;
    [[nodiscard]] Access access_after(DirectedEdge edge, std::int64_t time = 0) const;
    /// Closed whatever the time, closed areas aside.
    [[nodiscard]] bool is_never_open(DirectedEdge edge) const {
        return is_avoided(edge_of(edge)) || (!graph_.passage(edge).has_conditional && access(edge) == Access::closed);
    }
    /// The timed restriction that forbids the turn, if one does.
    [[nodiscard]] std::optional<RestrictionId> restriction_on(VertexId tail, const Arc& arc,
                                                              std::int64_t time = 0) const;

    [[nodiscard]] bool enters_area(EdgeId edge) const {
        const Edge& stored = graph_.network.edges[edge];
        return area_ && area_->may_be_within(graph_.network.junctions[stored.from].at, stored.length.value()) &&
               touches_area(edge);
    }

    /// The same for a vertex that has turns. Far from the area it reads nothing that a search does not read anyway.
    [[nodiscard]] bool enters_area(VertexId vertex) const {
        // A turn weighs more than its edge, which covers no more than this.
        const auto most_centimetres = [&] {
            return 1.001 * graph_.summary.top_speed * graph_.arcs_out[graph_.vertices[vertex].first_out].weight;
        };
        return area_ && area_->may_be_within(graph_.vertices[vertex].position, most_centimetres()) &&
               enters_area(edge_of(graph_.edges[vertex]));
    }

    /// The stretch around a place on the edge, which must be outside the area, that stays outside.
    [[nodiscard]] std::array<Length, 2> free_stretch(EdgeId edge, Length along) const;

    /// Calls `visit(arc, weight)` for each turn that may follow the vertex's edge, whose end is reached at that time.
    /// The edge itself is not judged.
    void for_each_turn(VertexId tail, std::int64_t time, const auto& visit) const {
        if (only_closes_roads_) {
            for (const Arc& arc : graph_.out(tail)) {
                if (arc.is_closed == 0) visit(arc, arc.weight);
            }
            return;
        }
        const DirectedEdge from = graph_.edges[tail];
        const NodePassage& node = graph_.passage_after(from);
        const bool is_plain = !node.has_conditional && !graph_.passage(from).has_conditional;
        const Access at_node = access_after(from, time);
        for (const Arc& arc : graph_.out(tail)) {
            const DirectedEdge to = graph_.edges[arc.other_end];
            const bool turns_back = to == reversed(from);
            if (at_node == Access::closed && !turns_back) continue;
            if (arc.is_conditional == 0 && is_plain) {
                visit(arc, arc.weight);
            } else if (const std::optional<Weight> weight =
                           weigh_conditional(tail, arc, turns_back ? Access::open : at_node, time)) {
                visit(arc, *weight);
            }
        }
    }

    /// The same after the whole of the edge, if that may be travelled. Not for timed rules.
    void for_each_arc(VertexId tail, const auto& visit) const {
        if ((only_closes_roads_ ? !is_avoided(tail) : access(graph_.edges[tail]) != Access::closed) &&
            !enters_area(tail))
            for_each_turn(tail, 0, visit);
    }

    /// Calls `visit(tail, weight)` for each arc that `for_each_arc` would give into the vertex.
    void for_each_arc_into(VertexId head, const auto& visit) const {
        for (const Arc& arc : graph_.in(head)) {
            if (only_closes_roads_) {
                if (arc.is_closed == 0 && !is_avoided(arc.other_end) && !enters_area(arc.other_end))
                    visit(arc.other_end, arc.weight);
            } else if (const std::optional<Weight> weight = weigh(arc.other_end, head)) {
                visit(arc.other_end, *weight);
            }
        }
    }

    /// The weight of one arc, as `for_each_arc` gives it.
    [[nodiscard]] std::optional<Weight> weigh(VertexId tail, VertexId head) const {
        std::optional<Weight> found;
        for_each_arc(tail, [&](const Arc& arc, Weight weight) { found = arc.other_end == head ? weight : found; });
        return found;
    }

  private:
    enum class Subject : std::uint8_t { way, node, restriction };

    [[nodiscard]] bool is_avoided(EdgeId edge) const { return (graph_.rule(edge).kinds & standing_.avoided) != 0; }
    [[nodiscard]] bool is_avoided(VertexId vertex) const {
        return standing_.avoided != 0 && is_avoided(edge_of(graph_.edges[vertex]));
    }
    [[nodiscard]] bool touches_area(EdgeId edge) const;
    [[nodiscard]] std::optional<Weight> weigh_conditional(VertexId tail, const Arc& arc, Access at_node,
                                                          std::int64_t time) const;
    /// What `judge(tags, circumstances)` gives for each direction, remembered for the minute.
    [[nodiscard]] std::array<std::uint8_t, 2> verdict(Subject subject, TagSetId tags, std::int64_t time,
                                                      const auto& judge) const;

    const TurnGraph& graph_;
    const Profile& profile_;
    StandingRules standing_;
    std::optional<Moment> depart_;
    std::optional<Area> area_;
    bool only_closes_roads_ = false;
    mutable std::mutex remembering_;
    mutable std::map<std::tuple<Subject, TagSetId, std::int64_t>, std::array<std::uint8_t, 2>> verdicts_;
};

}  // namespace osmroute
