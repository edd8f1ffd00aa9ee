#pragma once

#include <osmroute/explain.hpp>

#include <optional>

#include "graph/closures.hpp"
#include "services/engine.hpp"

namespace osmroute {

/// Says what closes a way, a node or a turn to one request.
class Blame {
  public:
    Blame(const Engine& engine, const Rules& rules);

    /// The request's closures, or those of the profile alone. Timed rules are as they stand at departure.
    [[nodiscard]] const Closures& closures() const { return closures_; }
    [[nodiscard]] const TurnGraph& graph() const { return graph_; }

    [[nodiscard]] bool is_closed(DirectedEdge edge) const {
        return closures_.access(edge) == Access::closed || closures_.enters_area(edge_of(edge));
    }

    /// Each takes something whose access is `least`, or less open still.
    [[nodiscard]] Obstacle way(DirectedEdge edge, Access least = Access::closed) const;
    [[nodiscard]] Obstacle node_after(DirectedEdge edge, Access least = Access::closed) const;

    /// For the turn onto the last of these edges.
    [[nodiscard]] std::optional<Obstacle> restriction(std::span<const DirectedEdge> walked) const;

    [[nodiscard]] Obstacle gap(EdgeId edge, Point at, EdgeId other, double metres) const;

    /// "Main Street (way 12)".
    [[nodiscard]] std::string label(EdgeId edge) const;

  private:
    const TurnGraph& graph_;
    const Network& network_;
    std::string_view name_;
    const Profile& profile_;
    Closures closures_;
    Circumstances circumstances_;
};

}  // namespace osmroute
