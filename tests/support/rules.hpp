#pragma once

#include <osmroute/route.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/osm_data.hpp"

namespace osmroute::test {

inline Options under(Rules rules, std::string profile = "car") {
    return {.profile = std::move(profile), .rules = std::move(rules)};
}

/// 1 March 2027 is a Monday.
inline Options departing(std::string_view time, std::string profile = "car") {
    return under({.depart = parse_local_time(time)}, std::move(profile));
}

/// A square that reaches so many metres to each side of its centre.
inline Ring square(Coordinate centre, double reach) {
    return {moved(centre, -reach, -reach), moved(centre, reach, -reach), moved(centre, reach, reach),
            moved(centre, -reach, reach), moved(centre, -reach, -reach)};
}

inline Options closing(std::vector<Polygon> areas, std::string profile = "car") {
    return under({.closed_areas = std::move(areas)}, std::move(profile));
}

}  // namespace osmroute::test
