#pragma once

#include <osmroute/coordinate.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace osmroute {

/// Closed: the last point is the first.
using Ring = std::vector<Coordinate>;

/// The outer ring, then any holes. Those that the library makes run anticlockwise and clockwise, as GeoJSON asks.
using Polygon = std::vector<Ring>;

enum class RoadKind : std::uint8_t { toll, motorway, ferry, tunnel, unpaved };

/// A date and a time on the clocks where the map is.
struct LocalTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
};

/// Reads `2027-03-01T08:15`, with or without seconds. Throws `Error` for anything else, or a day that does not exist.
LocalTime parse_local_time(std::string_view text);

/// What one request closes, or opens, beyond its profile.
struct Rules {
    std::vector<RoadKind> avoid{};
    /// No route enters these.
    std::vector<Polygon> closed_areas{};
    /// In metres and tonnes. Each replaces the profile's, and may be smaller.
    std::optional<double> height{};
    std::optional<double> width{};
    std::optional<double> length{};
    std::optional<double> weight{};
    /// Applies timed rules, each as it stands when the route gets to it.
    std::optional<LocalTime> depart{};

    [[nodiscard]] bool empty() const {
        return avoid.empty() && closed_areas.empty() && !height && !width && !length && !weight && !depart;
    }
};

}  // namespace osmroute
