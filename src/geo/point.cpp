#include "geo/point.hpp"

#include <osmroute/search/bounds.hpp>

#include <algorithm>
#include <array>

namespace osmroute {
namespace {

constexpr double kRadiansPerUnit = kRadiansPerDegree / Point::kPerDegree;

// The Taylor series, good to one part in a million for latitudes and several times as quick as std::cos.
double cos_of_latitude(double radians) {
    const double x = radians * radians;
    return 1 + x * (-1. / 2 + x * (1. / 24 + x * (-1. / 720 + x * (1. / 40320 + x * (-1. / 3628800)))));
}

// For each orientation of the curve and each cell of a 16 x 16 square: the cell's place, and the orientation inside.
constexpr auto kHilbertSteps = [] {
    std::array<std::uint16_t, 4 * 256> steps{};
    for (unsigned index = 0; index < steps.size(); ++index) {
        unsigned swapped = index >> 8 & 1;
        unsigned flipped = index >> 9;
        unsigned place = 0;
        for (int bit = 3; bit >= 0; --bit) {
            unsigned x = (index >> (4 + bit) & 1) ^ flipped;
            unsigned y = (index >> bit & 1) ^ flipped;
            if (swapped != 0) std::swap(x, y);
            place = place << 2 | ((3 * x) ^ y);
            swapped ^= y ^ 1;
            flipped ^= x & (y ^ 1);
        }
        steps[index] = static_cast<std::uint16_t>(flipped << 9 | swapped << 8 | place);
    }
    return steps;
}();

}  // namespace

double metres_between(Point a, Point b) {
    const double north = (b.lat - a.lat) * kRadiansPerUnit;
    const double east = eastward(a, b) * kRadiansPerUnit;
    // Over a few kilometres the plane is within a millimetre of the sphere.
    if (std::abs(north) + std::abs(east) < 1e-3) {
        return kEarthRadiusMetres *
               bounds::euclidean(east * cos_of_latitude(a.lat * kRadiansPerUnit + north / 2), north);
    }
    const double widths = std::cos(a.lat * kRadiansPerUnit) * std::cos(b.lat * kRadiansPerUnit);
    const double haversine = std::pow(std::sin(north / 2), 2) + widths * std::pow(std::sin(east / 2), 2);
    return 2 * kEarthRadiusMetres * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
}

double metres_along(std::span<const Point> line) {
    double metres = 0;
    for (std::size_t i = 1; i < line.size(); ++i) metres += metres_between(line[i - 1], line[i]);
    return metres;
}

double bearing_degrees(Point from, Point to) {
    const double east = eastward(from, to) * cos_of_latitude(from.lat * kRadiansPerUnit);
    const double degrees = std::atan2(east, to.lat - from.lat) / kRadiansPerDegree;
    return degrees < 0 ? degrees + 360 : degrees;
}

Point interpolated(Point from, Point to, double fraction) {
    return {static_cast<std::int32_t>(from.lat + std::lrint((to.lat - from.lat) * fraction)),
            wrapped(from.lon + std::lrint(eastward(from, to) * fraction))};
}

std::vector<Point> part_of(std::span<const Point> line, double from_metres, double to_metres) {
    std::vector<Point> part;
    double along = 0;
    for (std::size_t i = 1; i < line.size() && (part.empty() || along < to_metres); ++i) {
        const double length = metres_between(line[i - 1], line[i]);
        const auto at = [&](double metres) {
            // Stored lengths are rounded to centimetres.
            return metres >= along + length - 0.02
                       ? line[i]
                       : interpolated(line[i - 1], line[i], std::max(metres - along, 0.0) / length);
        };
        if (part.empty() && (from_metres < along + length || i + 1 == line.size())) part.push_back(at(from_metres));
        if (!part.empty()) part.push_back(at(to_metres));
        along += length;
    }
    return part;
}

SpacePoint in_space(Point at) {
    const double lat = at.lat * kRadiansPerUnit;
    const double lon = at.lon * kRadiansPerUnit;
    const auto scaled = [](double unit) {
        return static_cast<std::int32_t>(std::lrint(unit * kEarthRadiusMetres * 100));
    };
    return {scaled(std::cos(lat) * std::cos(lon)), scaled(std::cos(lat) * std::sin(lon)), scaled(std::sin(lat))};
}

double chord_centimetres(SpacePoint a, SpacePoint b) { return bounds::great_circle(a.x - b.x, a.y - b.y, a.z - b.z); }

std::uint64_t hilbert_position(Point at) {
    const auto x = static_cast<std::uint32_t>(at.lon + Point::kHalfCircle);
    const auto y = static_cast<std::uint32_t>(at.lat + Point::kHalfCircle / 2);
    std::uint64_t position = 0;
    unsigned orientation = 0;
    for (int shift = 28; shift >= 0; shift -= 4) {
        const unsigned step = kHilbertSteps[orientation | (x >> shift & 15) << 4 | (y >> shift & 15)];
        position = position << 8 | (step & 255);
        orientation = step & ~255U;
    }
    return position;
}

void ExtentFinder::Interval::add(std::int64_t value) {
    low = std::min(low, value);
    high = std::max(high, value);
}

void ExtentFinder::add(Point at) {
    lat_.add(at.lat);
    lon_.add(at.lon);
    lon_from_greenwich_.add(at.lon < 0 ? at.lon + 2 * Point::kHalfCircle : at.lon);
}

Extent ExtentFinder::extent() const {
    const Interval& lon =
        lon_from_greenwich_.high - lon_from_greenwich_.low < lon_.high - lon_.low ? lon_from_greenwich_ : lon_;
    const auto degrees = [](std::int64_t units) { return wrapped(units) / Point::kPerDegree; };
    return {degrees(lat_.low), degrees(lon.low), degrees(lat_.high), degrees(lon.high)};
}

}  // namespace osmroute
