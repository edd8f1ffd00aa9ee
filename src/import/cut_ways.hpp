#pragma once

#include <osmroute/prepare.hpp>

#include <vector>

#include "import/raw_roads.hpp"
#include "import/tag_store.hpp"

namespace osmroute {

/// The stretch of a way that becomes one edge.
struct Stretch {
    std::uint64_t first_node;  // In `RawRoads::way_nodes`.
    WayId way;
    std::uint32_t node_count;
};

/// Cuts ways at junctions, at nodes that can stop or delay, and where nodes are missing. The stretches come by way,
/// in the drawn order. Nodes repeated in a row are taken out of `roads`, and those that meet at the antimeridian are
/// made one.
std::vector<Stretch> cut_ways(RawRoads& roads, const TagStore& tags, ImportCounts& counts);

}  // namespace osmroute
