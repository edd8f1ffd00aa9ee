#include <osmroute/map.hpp>

#include "cli/blame_line.hpp"
#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/geojson.hpp"
#include "format/gpx.hpp"
#include "format/osrm_json.hpp"
#include "format/plain_text.hpp"
#include "format/svg.hpp"
#include "format/trace_file.hpp"

namespace osmroute::cli {
namespace {

std::string match_gpx(MatchResult result) {
    std::vector<Route> routes;
    routes.reserve(result.matchings.size());
    for (Matching& matching : result.matchings) routes.push_back(std::move(matching.route));
    return gpx({}, routes);
}

}  // namespace

void match_command(const RouteArguments& arguments) {
    arguments.allow_only("--columns --accuracy --ignore-gaps");
    const Format format =
        arguments.format_among({Format::text, Format::json, Format::geojson, Format::gpx, Format::svg});
    if (arguments.operands.size() != 1) arguments.line.refuse("match takes one file, as in: osm-route match ride.gpx");
    TraceFile trace = read_trace(arguments.operands.front(), arguments.columns);
    const std::size_t count = trace.points.size();
    MatchRequest request{.points = std::move(trace.points),
                         .options = arguments.options,
                         .splits_at_gaps = !arguments.ignores_gaps,
                         .waypoints = {0, count - 1}};
    if (arguments.line.has("--accuracy")) {
        for (TracePoint& point : request.points) point.accuracy_metres = arguments.accuracy;
    }
    // A receiver's first points are the most likely to be wild.
    const Map map(choose_map(arguments.map, {&request.points[count / 2].at, 1}));
    MatchResult result =
        blaming_line([&] { return map.match(request); }, [&](std::size_t point) { return trace.place_of(point); });
    switch (format) {
        case Format::json:
            return print(match_json(result) + '\n');
        case Format::geojson:
            return print(match_geojson(result) + '\n');
        case Format::gpx:
            return print(match_gpx(std::move(result)));
        case Format::svg:
            return print(match_svg(map, request.points, result));
        default:
            return print(match_text(result));
    }
}

}  // namespace osmroute::cli
