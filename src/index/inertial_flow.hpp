#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "store/facts.hpp"

namespace osmroute {

/// An undirected edge between two numbered nodes. Cutting it costs its capacity.
struct RoadLink {
    std::array<std::uint32_t, 2> ends;
    EdgeId edge;
    std::uint16_t capacity;
    std::uint16_t importance;
};

/// A part of the road graph, with its nodes sorted along each of four directions.
struct Region {
    std::vector<RoadLink> links;
    std::array<std::vector<std::uint32_t>, 4> sorted_nodes;

    [[nodiscard]] std::size_t node_count() const { return sorted_nodes[0].size(); }
};

/// The side, 0 or 1, of each node in the cheapest cut that parts the two ends of the region along any direction.
std::vector<std::uint8_t> bisect(const Region& region);

}  // namespace osmroute
