#pragma once

#include <osmroute/rules.hpp>

#include <optional>
#include <span>
#include <vector>

#include "geo/box_tree.hpp"

namespace osmroute {

/// Polygons, which may overlap, with an index of their sides. Sides are straight in longitude and latitude.
class Area {
  public:
    static constexpr std::size_t kMostPoints = 1'000'000;

    /// Throws unless each polygon is valid. Rings may run either way round.
    explicit Area(std::span<const Polygon> polygons);
    Area(const Area&) = delete;
    Area& operator=(const Area&) = delete;

    /// False only if no line of that length from the point gets near. It is quick.
    [[nodiscard]] bool may_be_within(Point from, double metres) const {
        const double reach = metres * (Point::kPerDegree / kMetresPerDegree) + 100;
        return std::abs(from.lat - centre_lat_) <= half_lat_ + reach &&
               std::abs(wrapped(from.lon - centre_lon_)) <= half_lon_ + reach * lon_per_lat_;
    }

    /// The same from a point in space, which is coarser.
    [[nodiscard]] bool may_be_within(SpacePoint from, double centimetres) const {
        const auto squared = [](double length) { return length * length; };
        return squared(from.x - centre_.x) + squared(from.y - centre_.y) + squared(from.z - centre_.z) <=
               squared(radius_centimetres_ + centimetres);
    }

    /// Around all the polygons.
    [[nodiscard]] const Box& box() const { return box_; }
    [[nodiscard]] double radius_metres() const { return radius_centimetres_ / 100; }

    [[nodiscard]] bool contains(Point at) const;

    /// How far along the line, in metres, it meets a side; in no order.
    [[nodiscard]] std::vector<double> crossings(std::span<const Point> line) const;

  private:
    struct Side {
        Point from;
        Point to;
        std::uint32_t polygon;
    };

    std::vector<Side> sides_;
    BoxTree::Arrays boxes_;
    std::optional<BoxTree> tree_;
    double centre_lat_ = 0;
    std::int64_t centre_lon_ = 0;
    double half_lat_ = 0;
    double half_lon_ = 0;
    double lon_per_lat_ = 0;
    Box box_;
    SpacePoint centre_;
    double radius_centimetres_ = 0;
};

/// Throws an error that names the fault unless the polygon is valid. `number` counts from 1.
void check_polygon(const Polygon& polygon, std::size_t number);

}  // namespace osmroute
