#include <osmroute/map.hpp>

#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/geojson.hpp"
#include "format/plain_text.hpp"
#include "format/svg.hpp"

namespace osmroute::cli {

void isochrone_command(const RouteArguments& arguments) {
    arguments.allow_only("--minutes --km --reverse --streets");
    const Format format = arguments.format_among({Format::geojson, Format::json, Format::svg});
    const std::vector<Coordinate> points = arguments.points();
    const bool by_length = arguments.line.has("--km");
    if (points.size() != 1 || by_length == arguments.line.has("--minutes")) {
        arguments.line.refuse(
            "isochrone takes one point and either --minutes or --km, as in: osm-route isochrone 60.17,24.94 --minutes "
            "5,10");
    }
    const Map map(choose_map(arguments.map, points));
    const Isochrone isochrone =
        map.isochrone({points.front(), arguments.limits,
                       by_length ? IsochroneRequest::Unit::kilometres : IsochroneRequest::Unit::minutes,
                       arguments.towards, arguments.streets, arguments.options});
    print(format == Format::svg ? isochrone_svg(map, isochrone) : isochrone_geojson(isochrone) + '\n');
    tell(notes_text(isochrone.notices));
}

}  // namespace osmroute::cli
