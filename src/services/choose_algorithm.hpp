#pragma once

#include <osmroute/route.hpp>

#include "services/road_map.hpp"

namespace osmroute {

/// The algorithm that serves a request: never `automatic`. `needs_search` names an option of the request that only a
/// search of the graph can honour, or is null. Throws if the index is asked for and cannot serve.
Algorithm choose_algorithm(const ProfileMap& map, const Options& options, const char* needs_search = nullptr);

}  // namespace osmroute
