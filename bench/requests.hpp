#pragma once

#include <osmroute/map.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace osmroute::bench {

/// What differs from one request of a workload to the next. Every interface, and every peer, is asked the same ones.
struct Request {
    std::vector<Coordinate> points{};
    std::size_t number = 0;
    Ring closed_area{};
    std::int64_t way = 0;
    std::array<unsigned, 3> tile{};  ///< Zoom, x and y.
    int seconds_apart = 0;           ///< Of a trace's points.
    int noise_metres = 0;
};

/// One line of JSON, with points as a URL has them.
std::string to_json(const Request& request);

/// A square of 2 km over the middle of the best path; nothing if that would hold an end.
Ring area_across(const Map& map, const RouteRequest& route);

struct Receiver {
    int seconds_apart;
    int noise_metres;
    std::size_t most_points;
};

/// What the receiver would record from the start of the best path.
Request trace_along(const Map& map, RouteRequest route, const Receiver& receiver, std::uint64_t seed);

std::array<unsigned, 3> tile_at(Coordinate point, unsigned zoom);

}  // namespace osmroute::bench
