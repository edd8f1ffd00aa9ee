#pragma once

#include <osmroute/coordinate.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

namespace osmroute {

inline constexpr double kEarthRadiusMetres = 6'371'008.8;
inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;
inline constexpr double kMetresPerDegree = kEarthRadiusMetres * kRadiansPerDegree;

/// A position as OSM stores it, in ten-millionths of a degree.
struct Point {
    static constexpr double kPerDegree = 1e7;
    static constexpr std::int64_t kHalfCircle = 1'800'000'000;

    std::int32_t lat = 0;
    std::int32_t lon = 0;

    bool operator==(const Point&) const = default;

    [[nodiscard]] Coordinate coordinate() const { return {lat / kPerDegree, lon / kPerDegree}; }
};

inline Point to_point(Coordinate at) {
    return {static_cast<std::int32_t>(std::lrint(at.lat * Point::kPerDegree)),
            static_cast<std::int32_t>(std::lrint(at.lon * Point::kPerDegree))};
}

/// A longitude, or a difference of two, brought within half a circle of zero.
constexpr std::int32_t wrapped(std::int64_t lon) {
    if (lon > Point::kHalfCircle) lon -= 2 * Point::kHalfCircle;
    if (lon < -Point::kHalfCircle) lon += 2 * Point::kHalfCircle;
    return static_cast<std::int32_t>(lon);
}

/// How far east `to` is of `from`, the short way round.
constexpr std::int32_t eastward(Point from, Point to) { return wrapped(std::int64_t{to.lon} - from.lon); }

/// Along the great circle.
double metres_between(Point a, Point b);

double metres_along(std::span<const Point> line);

/// Clockwise from north, from 0 up to 360.
double bearing_degrees(Point from, Point to);

/// The change of bearing, from -180 (hard left) to 180 (hard right).
inline double turn_degrees(double bearing_before, double bearing_after) {
    const double turn = bearing_after - bearing_before;
    return turn > 180 ? turn - 360 : (turn <= -180 ? turn + 360 : turn);
}

Point interpolated(Point from, Point to, double fraction);

/// The stretch of a line between two distances along it.
std::vector<Point> part_of(std::span<const Point> line, double from_metres, double to_metres);

/// A position in centimetres from the centre of the Earth.
struct SpacePoint {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;
};

SpacePoint in_space(Point at);

double chord_centimetres(SpacePoint a, SpacePoint b);

/// The position along a curve that fills the globe, so that points near on the curve are near on the ground.
std::uint64_t hilbert_position(Point at);

/// The smallest box around some points, across the antimeridian if that is narrower.
class ExtentFinder {
  public:
    void add(Point at);
    [[nodiscard]] Extent extent() const;

  private:
    struct Interval {
        std::int64_t low = INT64_MAX;
        std::int64_t high = INT64_MIN;

        void add(std::int64_t value);
    };

    Interval lat_;
    Interval lon_;
    Interval lon_from_greenwich_;  // From 0 to 360 degrees.
};

}  // namespace osmroute
