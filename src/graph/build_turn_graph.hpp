#pragma once

#include "profile/profile.hpp"
#include "store/map_writer.hpp"

namespace osmroute {

/// Adds a profile's turn graph to a map that has its network.
void build_turn_graph(const Profile& profile, ProfileId id, MapWriter& writer);

}  // namespace osmroute
