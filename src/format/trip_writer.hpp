#pragma once

#include <osmroute/trip.hpp>

#include <string>

#include "format/osrm_json.hpp"
#include "format/point_columns.hpp"

namespace osmroute {

/// OSRM's response.
std::string trip_json(const Trip& trip, const RouteStyle& style = {});

/// A row for each stop as it is visited, and one for a round trip's return.
std::string trip_csv(const Trip& trip, const NamedPoints& stops);

/// The trip's waypoints carry the names of the stops.
std::string trip_gpx(const Trip& trip, const NamedPoints& stops);

}  // namespace osmroute
