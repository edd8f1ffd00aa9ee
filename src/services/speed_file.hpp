#pragma once

#include <osmroute/prepare.hpp>

#include <filesystem>
#include <vector>

#include "graph/speeds.hpp"
#include "store/roads.hpp"

namespace osmroute {

/// The speeds of a file in OSRM's form, on the map's segments and sorted. Of two rows for one segment the later holds.
/// Throws if the file has rows and none of them is of any use.
std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& path, const Roads& roads, UpdateReport& report);

}  // namespace osmroute
