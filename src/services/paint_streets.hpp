#pragma once

#include <span>

#include "geo/band_grid.hpp"
#include "services/reach.hpp"

namespace osmroute {

/// Paints every street, reached or not, so that each place between streets can take the band of the nearest. A far
/// bank that no bridge leads to thus stays outside, however near it is. A street's band is the number of `limits` that
/// it is beyond.
void paint_streets(const TurnGraph& graph, const Reach& reach, std::span<const std::uint32_t> limits,
                   bool ignores_islands, BandGrid& grid);

}  // namespace osmroute
