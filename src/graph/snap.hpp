#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// A place on an edge, in the drawn direction.
struct Snap {
    EdgeId edge{};
    std::uint32_t segment = 0;
    /// Counts the edge's points and segments in turn: 0 is its first point, 1 inside its first segment, and so on.
    std::uint32_t half_step = 0;
    Length along{};
    /// `kNo` unless the place is an end of the edge.
    JunctionId junction = kNo<JunctionId>;
    Point at{};
    /// From the point that was given.
    double metres = 0;

    /// Whether the edge may be travelled here in each direction. Where one may not, the edge's end is no junction.
    std::array<bool, 2> allows{true, true};

    [[nodiscard]] bool is_at_junction() const { return junction != kNo<JunctionId>; }
};

inline bool is_same_place(const Snap& a, const Snap& b) {
    return a.junction == b.junction &&
           (a.is_at_junction() ||
            (a.edge == b.edge && a.along == b.along && ((a.allows[0] && b.allows[0]) || (a.allows[1] && b.allows[1]))));
}

/// Narrows the places that a point may move to. It is asked with each open edge's nearest segment.
using SnapFilter = std::function<bool(EdgeId edge, Point segment_start, Point segment_end)>;

/// The nearest place on an open edge within `max_metres`. Tunnels and ferries count as further than they are.
std::optional<Snap> snap(const TurnGraph& graph, Point point, double max_metres, const SnapFilter& filter = {});

/// The same for each of many points, which is quicker than one by one.
void snap_all(const TurnGraph& graph, std::span<const Point> points, double max_metres,
              std::span<std::optional<Snap>> snaps, const SnapFilter& filter = {});

/// The same for up to `count` edges, best first.
std::vector<Snap> snap_to_several(const TurnGraph& graph, Point point, double max_metres, std::size_t count,
                                  const SnapFilter& filter = {});

/// The flags of the snap's edge, or of any edge at its junction.
EdgeFlags flags_at(const TurnGraph& graph, const Snap& snap);

}  // namespace osmroute
