#pragma once

#include <osmroute/route.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/json_writer.hpp"

/// What several formats take from a route.
namespace osmroute {

inline constexpr std::string_view kCredit = "© OpenStreetMap contributors";

/// The geometry of all its legs.
std::vector<Coordinate> line_through(const Route& route);

/// The two roads that the leg follows longest, in order.
std::string summary_of(const Leg& leg);

/// For people: "12.4 km, 7 min 5 s".
std::string spoken_cost(const Cost& cost);

/// The member `notices`, a list of their texts.
void write_notices(JsonWriter& json, std::span<const Notice> notices);

}  // namespace osmroute
