#include "services/choose_algorithm.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

namespace osmroute {

Algorithm choose_algorithm(const ProfileMap& map, const Options& options, const char* needs_search) {
    if (options.algorithm == Algorithm::astar || options.algorithm == Algorithm::dijkstra) return options.algorithm;
    if (options.shortest) needs_search = "--shortest";
    if (map.index() != nullptr && needs_search == nullptr) return Algorithm::index;
    if (options.algorithm == Algorithm::automatic) return Algorithm::astar;
    throw Error(ErrorCode::bad_request,
                map.index() == nullptr ? "the map has no index; use --algorithm auto, or prepare it without --no-index"
                                       : fmt::format("the index cannot serve {}; use --algorithm auto", needs_search));
}

}  // namespace osmroute
