#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/correct.hpp>
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/polygon.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "geo/area.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {

void check_polygon(const Polygon& polygon, std::size_t number) {
    namespace bg = boost::geometry;
    const auto refuse = [&](std::string_view fault) {
        throw Error(ErrorCode::bad_request, fmt::format("polygon {} of the closed area is invalid: {}", number, fault));
    };
    if (polygon.empty()) refuse("it has no ring");
    bg::model::polygon<bg::model::d2::point_xy<double>> shape;
    for (const Ring& ring : polygon) {
        if (ring.size() < 4) refuse("a ring has fewer than four points; give three corners, then the first again");
        if (ring.front() != ring.back()) refuse("a ring is not closed; repeat its first point at the end");
        auto& points = &ring == &polygon.front() ? shape.outer() : shape.inners().emplace_back();
        for (const Coordinate at : ring) {
            if (!is_on_earth(at))
                refuse(fmt::format("[{}, {}] is out of range; GeoJSON has longitude first", at.lon, at.lat));
            points.emplace_back(to_point(at).lon, to_point(at).lat);
        }
    }
    bg::correct(shape);
    bg::validity_failure_type fault{};
    if (bg::is_valid(shape, fault) || fault == bg::failure_disconnected_interior) return;
    const bool is_about_holes =
        fault == bg::failure_interior_rings_outside || fault == bg::failure_nested_interior_rings;
    refuse(is_about_holes ? "a hole lies outside it or inside another hole; draw separate areas as separate polygons"
                          : "its outline crosses itself or encloses nothing; put its corners in order round the edge");
}

}  // namespace osmroute
