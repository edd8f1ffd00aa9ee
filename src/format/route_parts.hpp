#pragma once

#include <osmroute/route.hpp>

#include <string>
#include <vector>

/// What several formats take from a route.
namespace osmroute {

inline constexpr std::string_view kCredit = "© OpenStreetMap contributors";

/// The geometry of all its legs.
std::vector<Coordinate> line_through(const Route& route);

/// The two roads that the leg follows longest, in order.
std::string summary_of(const Leg& leg);

}  // namespace osmroute
