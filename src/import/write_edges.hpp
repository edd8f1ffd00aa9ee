#pragma once

#include <span>
#include <vector>

#include "import/cut_ways.hpp"
#include "import/raw_roads.hpp"
#include "store/map_writer.hpp"

namespace osmroute {

/// Writes the junctions, edges, shapes, ways and extent, numbered so that what is near on the ground is near in the
/// file. Returns the edge that each stretch became.
std::vector<EdgeId> write_edges(const RawRoads& roads, std::span<const Stretch> stretches, MapWriter& writer);

}  // namespace osmroute
