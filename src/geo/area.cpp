#include "geo/area.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>

namespace osmroute {

Area::Area(std::span<const Polygon> polygons) {
    std::vector<Box> boxes;
    std::array<std::int64_t, 4> bounds{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (std::uint32_t number = 0; number < polygons.size(); ++number) {
        for (const Ring& ring : polygons[number]) {
            if (sides_.size() + ring.size() > kMostPoints) {
                throw Error(ErrorCode::bad_request,
                            fmt::format("the closed areas have more than {} points; simplify them", kMostPoints));
            }
            for (std::size_t i = 1; i < ring.size(); ++i)
                sides_.push_back({to_point(ring[i - 1]), to_point(ring[i]), number});
        }
        check_polygon(polygons[number], number + 1);
    }
    for (const Side& side : sides_) {
        boxes.push_back(box_around(std::array{side.from, side.to}));
        bounds = {std::min<std::int64_t>(bounds[0], side.from.lat), std::min<std::int64_t>(bounds[1], side.from.lon),
                  std::max<std::int64_t>(bounds[2], side.from.lat), std::max<std::int64_t>(bounds[3], side.from.lon)};
    }
    boxes_ = BoxTree::build(boxes);
    tree_.emplace(boxes_.leaves, boxes_.nodes, boxes.size());
    centre_lat_ = static_cast<double>(bounds[0] + bounds[2]) / 2;
    centre_lon_ = (bounds[1] + bounds[3]) / 2;
    half_lat_ = static_cast<double>(bounds[2] - bounds[0]) / 2;
    half_lon_ = static_cast<double>(bounds[3] - bounds[1]) / 2;
    const auto corner = [&](std::size_t i) {
        return Point{static_cast<std::int32_t>(bounds[i]), static_cast<std::int32_t>(bounds[i + 1])};
    };
    box_ = box_around(std::array{corner(0), corner(2)});
    centre_ = in_space({static_cast<std::int32_t>(centre_lat_), static_cast<std::int32_t>(centre_lon_)});
    // Along the centre's parallel and then a meridian, with room for rounding.
    const double parallel = half_lon_ * std::cos(centre_lat_ / Point::kPerDegree * kRadiansPerDegree);
    radius_centimetres_ = (parallel + half_lat_) * (100 * kMetresPerDegree / Point::kPerDegree) + 1000;
    // With room for a road that comes from nearer the pole, where a metre is more longitude.
    lon_per_lat_ =
        2 / std::max(std::cos((std::abs(centre_lat_) + half_lat_) / Point::kPerDegree * kRadiansPerDegree), 1e-6);
}

// A ray to the east crosses the sides of a polygon that holds the point an odd number of times.
bool Area::contains(Point at) const {
    if (!may_be_within(at, 0)) return false;
    Box ray = box_around(std::array{at});
    ray.east = 181;
    std::uint32_t polygon = 0;
    bool is_inside = false;
    tree_->search_within(ray, [&](std::size_t item) {
        const Side& side = sides_[item];
        if (side.polygon != polygon && is_inside) return;
        polygon = side.polygon;
        if ((side.from.lat > at.lat) == (side.to.lat > at.lat)) return;
        const double share = static_cast<double>(at.lat - side.from.lat) / (side.to.lat - side.from.lat);
        if (side.from.lon + share * (static_cast<double>(side.to.lon) - side.from.lon) > at.lon) is_inside = !is_inside;
    });
    return is_inside;
}

std::vector<double> Area::crossings(std::span<const Point> line) const {
    std::vector<double> found;
    tree_->search_within(box_around(line), [&](std::size_t item) {
        const Side& side = sides_[item];
        const double side_x = static_cast<double>(side.to.lon) - side.from.lon;
        const double side_y = side.to.lat - side.from.lat;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double x = eastward(line[i - 1], line[i]);
            const double y = line[i].lat - line[i - 1].lat;
            const double determinant = x * side_y - y * side_x;
            if (determinant == 0) continue;
            // A segment over the antimeridian may meet a side on its far end's half of the globe.
            const double from_x = static_cast<double>(side.from.lon) - line[i - 1].lon;
            const double far_x = static_cast<double>(side.from.lon) - line[i].lon + x;
            const double to_y = side.from.lat - line[i - 1].lat;
            for (const double to_x : {from_x, far_x}) {
                const double along = (to_x * side_y - to_y * side_x) / determinant;
                const double along_side = (to_x * y - to_y * x) / determinant;
                if (along < 0 || along > 1 || along_side < 0 || along_side > 1) continue;
                found.push_back(metres_along(line.first(i)) + along * metres_between(line[i - 1], line[i]));
            }
        }
    });
    return found;
}

}  // namespace osmroute
