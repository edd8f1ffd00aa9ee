#pragma once

#include "store/facts.hpp"
#include "store/roads.hpp"

namespace osmroute {

/// The side that traffic keeps to on each way. An extract does not say which country a way is in, but its roundabouts
/// turn clockwise where traffic keeps left, so the nearest of those decide. A way's `driving_side` tag comes first.
IdVector<WayId, DrivingSide> find_driving_sides(const Roads& roads);

}  // namespace osmroute
