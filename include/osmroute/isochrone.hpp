#pragma once

#include <osmroute/route.hpp>

#include <vector>

namespace osmroute {

struct IsochroneRequest {
    enum class Unit { minutes, kilometres };

    Coordinate point{};
    std::vector<double> limits{};
    Unit unit = Unit::minutes;
    /// Where one can get to the point from, in place of where one can get to from it.
    bool towards_point = false;
    bool with_streets = false;
    Options options{};
};

struct Contour {
    double limit = 0;
    std::vector<Polygon> polygons;
};

/// The part of an edge that is within the largest limit.
struct ReachedStreet {
    std::vector<Coordinate> line;
    std::int64_t way = 0;
    /// At the start and the end of the line, in the request's unit.
    double from = 0;
    double to = 0;
};

struct Isochrone {
    std::string profile;
    IsochroneRequest::Unit unit = IsochroneRequest::Unit::minutes;
    bool towards_point = false;
    Waypoint waypoint;
    /// By ascending limit. Each lies within the next.
    std::vector<Contour> contours;
    std::vector<ReachedStreet> streets;
    std::vector<Notice> notices;
};

}  // namespace osmroute
