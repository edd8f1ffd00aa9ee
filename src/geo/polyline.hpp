#pragma once

#include <osmroute/coordinate.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute {

/// Google's encoded polyline, with 5 or 6 decimals.
std::string encode_polyline(std::span<const Coordinate> line, int decimals);

/// Nothing if the text is not one. The points may be out of range.
std::optional<std::vector<Coordinate>> decode_polyline(std::string_view text, int decimals);

}  // namespace osmroute
