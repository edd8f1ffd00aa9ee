#include "geo/overview.hpp"

#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/cartesian/distance_projected_point.hpp>
#include <boost/geometry/strategies/cartesian/distance_pythagoras.hpp>

#include <algorithm>

#include "geo/point.hpp"

namespace osmroute {

/// In degrees of latitude, east and north of a line's start.
struct OverviewPoint {
    double x = 0;
    double y = 0;
    const Coordinate* source = nullptr;
};

}  // namespace osmroute

BOOST_GEOMETRY_REGISTER_POINT_2D(osmroute::OverviewPoint, double, cs::cartesian, x, y)

namespace osmroute {

std::vector<Coordinate> overview_of(std::span<const Coordinate> line) {
    constexpr double kScreenPixels = 1000;
    if (line.size() <= 2) return {line.begin(), line.end()};
    const Coordinate start = line.front();
    const double lon_scale = std::cos(start.lat * kRadiansPerDegree);
    boost::geometry::model::linestring<OverviewPoint> flat;
    flat.reserve(line.size());
    OverviewPoint low;
    OverviewPoint high;
    for (const Coordinate& at : line) {
        const double east = at.lon - start.lon;
        const double x = (std::abs(east) > 180 ? east - std::copysign(360, east) : east) * lon_scale;
        const double y = at.lat - start.lat;
        flat.push_back({x, y, &at});
        low = {std::min(low.x, x), std::min(low.y, y)};
        high = {std::max(high.x, x), std::max(high.y, y)};
    }
    boost::geometry::model::linestring<OverviewPoint> kept;
    boost::geometry::simplify(flat, kept, std::max(high.x - low.x, high.y - low.y) / kScreenPixels);
    if (kept.size() < 2) return {start, line.back()};
    std::vector<Coordinate> overview(kept.size());
    std::ranges::transform(kept, overview.begin(), [](const OverviewPoint& point) { return *point.source; });
    return overview;
}

}  // namespace osmroute
