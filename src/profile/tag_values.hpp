#pragma once

#include <limits>
#include <optional>
#include <string_view>

/// OSM's spellings of quantities. Each function gives nothing for a value that it cannot read.
namespace osmroute {

/// The value `none`.
inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// In km/h. Of several, the lowest.
std::optional<double> parse_speed_limit(std::string_view value);

std::optional<double> parse_metres(std::string_view value);

std::optional<double> parse_tonnes(std::string_view value);

/// In seconds, from minutes, `hh:mm`, `hh:mm:ss` or ISO 8601.
std::optional<double> parse_duration(std::string_view value);

}  // namespace osmroute
