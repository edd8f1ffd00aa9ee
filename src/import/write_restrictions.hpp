#pragma once

#include <osmroute/prepare.hpp>

#include <span>

#include "import/cut_ways.hpp"
#include "import/raw_roads.hpp"
#include "store/map_writer.hpp"

namespace osmroute {

/// Turns each restriction's ways into the directed edges of its manoeuvre, and counts those that do not form one.
void write_restrictions(const RawRoads& roads, const TagStore& tags, std::span<const Stretch> stretches,
                        std::span<const EdgeId> edge_ids, MapWriter& writer, ImportCounts& counts);

}  // namespace osmroute
