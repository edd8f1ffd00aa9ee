#pragma once

#include <osmroute/coordinate.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace osmroute {

/// From the roads that show only up close to those that show from afar. A link has the rank of its road.
enum class StreetRank : std::uint8_t { path, service, street, tertiary, secondary, ferry, primary, trunk, motorway };

/// A stretch of road, for drawing. It runs on through junctions for as long as its other members stay the same.
struct Street {
    enum class Level { tunnel = -1, ground, bridge };

    std::vector<Coordinate> line;
    StreetRank rank = StreetRank::path;
    std::string road_class;  ///< The value of `highway`, or `ferry`.
    std::string name;
    std::string ref;
    Level level = Level::ground;
    bool is_one_way = false;  ///< As signed for general traffic, in the direction of `line`.
};

struct StreetFilter {
    StreetRank least_rank = StreetRank::path;
    /// False leaves out names, refs, levels and one-ways, which gives fewer and longer lines.
    bool with_details = true;
};

}  // namespace osmroute
