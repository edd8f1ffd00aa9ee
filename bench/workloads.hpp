#pragma once

#include <osmroute/map.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "places.hpp"
#include "requests.hpp"

namespace osmroute::bench {

/// One kind of request. `suites/workloads.py` has how the other interfaces ask for it, under the same name.
struct Workload {
    std::string name;
    std::size_t count;
    /// Draws the request of that number. It is not timed.
    std::function<Request(std::size_t number)> draw;
    /// Asks the library. Returns a route's weight, or else some measure of the answer.
    std::function<double(const Map& map, const Request& request)> answer;
};

/// `map` serves to draw requests. It and `places` must outlive the result.
std::vector<Workload> all_workloads(const Map& map, const std::string& profile, const Places& places);

}  // namespace osmroute::bench
