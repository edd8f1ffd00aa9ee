#pragma once

#include "graph/turn_model.hpp"

namespace osmroute {

/// The weight and duration of each vertex's edge.
IdVector<VertexId, Traverse> weigh_vertices(const Network& network, const Profile& profile, const TurnModel& model);

}  // namespace osmroute
