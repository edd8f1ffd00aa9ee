#pragma once

#include <osmroute/route.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace osmroute {

struct ExplainRequest {
    Coordinate from{};
    Coordinate to{};
    /// An OSM way to ask about: why does the route not take it?
    std::optional<std::int64_t> way{};
    Options options{};
};

/// Something that stands in a route's way.
struct Obstacle {
    enum class Kind {
        one_way,
        access,
        road_class,
        size_limit,
        barrier,
        restriction,
        avoided,
        closed_area,
        live_closure,
        gap
    };
    enum class Object { node, way, relation };

    Kind kind = Kind::access;
    Object object = Object::way;
    std::int64_t osm_id = 0;
    /// Those that cause it.
    std::vector<std::pair<std::string, std::string>> tags{};
    Coordinate location{};
    /// A sentence that says all of the above.
    std::string text{};
};

struct Explanation {
    enum class Verdict {
        routed,           ///< There is a route, and no way was asked about.
        no_route,         ///< The obstacles are the fewest that are in the way.
        way_taken,        ///< The route does take the way.
        way_closed,       ///< The obstacles are on the way itself.
        way_unreachable,  ///< The obstacles are before or after it.
        way_restricted,   ///< A route over it would cross a road that is not for through traffic.
        way_slower,       ///< A route over it weighs more.
    };

    Verdict verdict = Verdict::routed;
    std::string summary{};
    std::vector<Obstacle> obstacles{};
    /// The best route, if there is one.
    std::optional<Cost> route{};
    /// What the best route over the way adds to that. Its seconds or metres may be negative.
    std::optional<Cost> extra{};
};

}  // namespace osmroute
