#pragma once

#include <cstdint>
#include <span>

#include "guidance/walk.hpp"

/// A path's totals come from the stored arcs, but a request's rules can add or lift an arc's access penalty. Times are
/// hundredths of a second after departure.
namespace osmroute {

/// What the rules add to the stored weight of a path whose first edge starts at that time. It may be negative.
std::int64_t weight_added_by_rules(const TurnGraph& graph, Metric metric, std::span<const VertexId> path,
                                   std::int64_t time);

/// As `lay_out`, with the weights that the search saw on setting out at that time.
Walk lay_out_under_rules(const TurnGraph& graph, Metric metric, const RoadPath& path, const Snap& from, const Snap& to,
                         std::int64_t time);

}  // namespace osmroute
