#include "format/tile_frame.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "geo/point.hpp"

namespace osmroute {
namespace {

namespace bg = boost::geometry;
using Place = bg::model::d2::point_xy<double>;
using Line = bg::model::linestring<Place>;

constexpr double kLow = -TileFrame::kMargin;
constexpr double kHigh = TileFrame::kSide + TileFrame::kMargin;

/// A quarter of a pixel, when a tile is drawn 512 wide.
constexpr double kTolerance = 2;

void add_rounded(const Line& line, std::vector<TileLine>& parts) {
    Line simple;
    if (line.size() > 2) bg::simplify(line, simple, kTolerance);
    TileLine part;
    part.reserve(line.size());
    for (const Place& at : line.size() > 2 ? simple : line) {
        const TilePoint point{static_cast<std::int32_t>(std::lrint(at.x())),
                              static_cast<std::int32_t>(std::lrint(at.y()))};
        if (part.empty() || part.back() != point) part.push_back(point);
    }
    if (part.size() > 1) parts.push_back(std::move(part));
}

void add_clipped(const Line& line, std::vector<TileLine>& parts) {
    const auto is_inside = [](const Place& at) {
        return std::min(at.x(), at.y()) >= kLow && std::max(at.x(), at.y()) <= kHigh;
    };
    if (std::ranges::all_of(line, is_inside)) return add_rounded(line, parts);
    bg::model::multi_linestring<Line> inside;
    bg::intersection(bg::model::box<Place>({kLow, kLow}, {kHigh, kHigh}), line, inside);
    for (const Line& part : inside) add_rounded(part, parts);
}

}  // namespace

TileFrame::TileFrame(unsigned z, unsigned x, unsigned y)
    : world_(std::ldexp(kSide, static_cast<int>(z))), left_(double{kSide} * x), top_(double{kSide} * y) {}

Extent TileFrame::extent() const {
    const auto lat = [&](double y) {
        return std::atan(std::sinh(std::numbers::pi * (1 - 2 * (top_ + y) / world_))) / kRadiansPerDegree;
    };
    const auto lon = [&](double x) { return std::remainder((left_ + x) / world_ * 360 - 180, 360); };
    if (kHigh - kLow >= world_) return {lat(kHigh), -180, lat(kLow), 180};
    return {lat(kHigh), lon(kLow), lat(kLow), lon(kHigh)};
}

void TileFrame::add_visible_parts(std::span<const Coordinate> line, std::vector<TileLine>& parts) const {
    constexpr double kNearPole = 89.9;  // The poles themselves are infinitely far away.
    Line projected;
    projected.reserve(line.size());
    double lon = line.front().lon;
    for (const Coordinate at : line) {
        // Longitudes run on past the antimeridian, so that the line stays in one piece.
        lon = at.lon + 360 * std::rint((lon - at.lon) / 360);
        const double sine = std::sin(std::clamp(at.lat, -kNearPole, kNearPole) * kRadiansPerDegree);
        const double north = std::log((1 + sine) / (1 - sine)) / (4 * std::numbers::pi);
        projected.emplace_back((lon / 360 + 0.5) * world_ - left_, (0.5 - north) * world_ - top_);
    }

    // The world repeats to the east and the west: take each copy of the line that reaches the tile.
    const auto [west, east] = std::ranges::minmax(projected, {}, [](const Place& at) { return at.x(); });
    const auto first = static_cast<int>(std::ceil((kLow - east.x()) / world_));
    const auto last = static_cast<int>(std::floor((kHigh - west.x()) / world_));
    for (int copy = first, shifted = 0; copy <= last; shifted = copy++) {
        for (Place& at : projected) at.x(at.x() + (copy - shifted) * world_);
        add_clipped(projected, parts);
    }
}

}  // namespace osmroute
