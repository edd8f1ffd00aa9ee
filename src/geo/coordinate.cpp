#include "geo/coordinate.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "base/text.hpp"

namespace osmroute {

void check_range(Coordinate at) {
    if (is_on_earth(at)) return;
    const Coordinate swapped{at.lon, at.lat};
    const char* const range = std::abs(at.lat) <= 90 ? "longitude is from -180 to 180" : "latitude is from -90 to 90";
    throw Error(ErrorCode::bad_request,
                fmt::format("{} is out of range: {}{}", to_string(at), range,
                            is_on_earth(swapped)
                                ? fmt::format(". If latitude and longitude are swapped, use {}", to_string(swapped))
                                : ""));
}

Coordinate parse_coordinate(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ',');
    const std::optional<double> lat = parse_number(parts.front());
    const std::optional<double> lon = parse_number(parts.back());
    if (parts.size() != 2 || !lat || !lon) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("'{}' is not a point; write LAT,LON in decimal degrees, such as 48.8584,2.2945", text));
    }
    check_range({*lat, *lon});
    return {*lat, *lon};
}

std::string to_string(Coordinate at) { return fmt::format("{:.10g},{:.10g}", at.lat, at.lon); }

std::string to_string(const Extent& extent) {
    return fmt::format("latitude {:.4f} to {:.4f}, longitude {:.4f} to {:.4f}", extent.south, extent.north, extent.west,
                       extent.east);
}

}  // namespace osmroute
