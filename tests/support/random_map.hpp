#pragma once

#include <cstdint>

#include "support/osm_data.hpp"

namespace osmroute::test {

struct RandomMapOptions {
    std::uint64_t seed = 1;
    /// Junctions along each side. From about 18 there is a large network, to which points on islands move.
    int side = 8;
    Coordinate origin{48, 11};
    /// Without rules every way is a plain residential street.
    bool has_rules = true;
};

/// A ragged town with one-ways, islands, loops, parallel ways, barriers, private roads, ferries, and overlapping
/// `no_` and `only_` restrictions by way of nodes and of ways.
OsmData random_map(const RandomMapOptions& options);

/// A perfect grid of residential streets, 100 m apart on the equator, where blocks are exactly alike and routes tie.
OsmData grid_map(int columns, int rows);
/// Where a junction of `grid_map` is. Fractions give the places between.
Coordinate grid_point(double column, double row);

}  // namespace osmroute::test
