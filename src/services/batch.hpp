#pragma once

#include <osmroute/table.hpp>

#include <span>
#include <vector>

#include "services/road_map.hpp"

namespace osmroute {

std::vector<Measure> measure_pairs(const RoadMap& map, std::span<const Pair> pairs, const Options& options,
                                   unsigned threads, std::vector<std::vector<Coordinate>>* lines);

}  // namespace osmroute
