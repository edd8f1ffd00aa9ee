#include <osmroute/map.hpp>

#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/geojson.hpp"
#include "format/gpx.hpp"
#include "format/osrm_json.hpp"
#include "format/plain_text.hpp"

namespace osmroute::cli {

void nearest_command(const RouteArguments& arguments) {
    arguments.allow_only("--number");
    const Format format = arguments.format_among({Format::text, Format::json, Format::geojson, Format::gpx});
    const std::vector<Coordinate> points = arguments.points();
    if (points.size() != 1) arguments.line.refuse("nearest takes one point, as in: osm-route nearest 60.17,24.94");
    const Map map(choose_map(arguments.map, points));
    const std::vector<Waypoint> found = map.nearest(points.front(), arguments.options, arguments.number);
    switch (format) {
        case Format::json:
            return print(nearest_json(found) + '\n');
        case Format::geojson:
            return print(waypoints_geojson(found) + '\n');
        case Format::gpx:
            return print(gpx(found, {}));
        default:
            return print(nearest_text(found));
    }
}

}  // namespace osmroute::cli
