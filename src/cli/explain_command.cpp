#include <osmroute/map.hpp>

#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/explanation.hpp"

namespace osmroute::cli {

void explain_command(const RouteArguments& arguments) {
    arguments.allow_only("--way");
    const Format format = arguments.format_among({Format::text, Format::json, Format::geojson});
    const std::vector<Coordinate> points = arguments.points();
    if (points.size() != 2)
        arguments.line.refuse("explain takes two points, as in: osm-route explain 60.17,24.94 60.16,24.95");
    const Map map(choose_map(arguments.map, points));
    const Explanation explanation =
        map.explain({points[0], points[1], arguments.line.has("--way") ? std::optional(arguments.way) : std::nullopt,
                     arguments.options});
    if (format == Format::text) return print(explanation_text(explanation));
    print((format == Format::json ? explanation_json(explanation) : explanation_geojson(explanation)) + '\n');
}

}  // namespace osmroute::cli
