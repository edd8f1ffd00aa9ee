#pragma once

#include <vector>

#include "checker/raw_map.hpp"
#include "checker/turn_rules.hpp"

namespace osmroute::checker {

// The runs of segments that a restriction's members describe. None if they are absent or do not join end to end.
std::vector<std::vector<Segment>> restriction_paths(const RawMap& map, const RawRestriction& restriction);

}  // namespace osmroute::checker
