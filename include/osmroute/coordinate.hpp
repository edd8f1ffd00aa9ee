#pragma once

#include <string_view>

namespace osmroute {

/// A position in WGS 84 degrees.
struct Coordinate {
    double lat = 0;
    double lon = 0;

    bool operator==(const Coordinate&) const = default;
};

/// A box of coordinates. `west` is greater than `east` where it spans the antimeridian.
struct Extent {
    double south = 0;
    double west = 0;
    double north = 0;
    double east = 0;

    [[nodiscard]] bool contains(Coordinate at) const {
        const bool in_width = west <= east ? at.lon >= west && at.lon <= east : at.lon >= west || at.lon <= east;
        return in_width && at.lat >= south && at.lat <= north;
    }
};

/// Reads `LAT,LON`. Throws `Error` if the text is anything else or out of range.
Coordinate parse_coordinate(std::string_view text);

}  // namespace osmroute
