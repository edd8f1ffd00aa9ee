#include <fmt/core.h>
#include <osmroute/map.hpp>

#include "base/atomic_file.hpp"
#include "base/text.hpp"
#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/geojson.hpp"
#include "format/gpx.hpp"
#include "format/osrm_json.hpp"
#include "format/plain_text.hpp"
#include "format/svg.hpp"
#include "format/trace_csv.hpp"

namespace osmroute::cli {
namespace {

Format trace_format(const RouteArguments& arguments) {
    const std::string extension = lower_case(std::filesystem::path(arguments.trace).extension().string());
    if (extension == ".csv") return Format::csv;
    if (extension == ".geojson") return Format::geojson;
    if (extension == ".svg") return Format::svg;
    arguments.line.refuse(
        fmt::format("--trace takes a file that ends in .csv, .geojson or .svg, not '{}'", arguments.trace));
}

std::string trace_in(Format format, const Map& map, const RouteResult& result) {
    if (format == Format::csv) return trace_csv(result.trace);
    return format == Format::svg ? route_svg(map, result) : trace_geojson(result) + '\n';
}

std::string route_in(Format format, const Map& map, const RouteResult& result) {
    switch (format) {
        case Format::json:
            return route_json(result) + '\n';
        case Format::geojson:
            return route_geojson(result) + '\n';
        case Format::gpx:
            return gpx(result.waypoints, result.routes);
        case Format::svg:
            return route_svg(map, result);
        default:
            return route_text(result);
    }
}

}  // namespace

void route_command(const RouteArguments& arguments) {
    arguments.allow_only("--alternatives --all-shortest --limit --trace");
    if (arguments.line.has("--limit") && !arguments.all_shortest)
        arguments.line.refuse("--limit goes with --all-shortest");
    const Format format =
        arguments.format_among({Format::text, Format::json, Format::geojson, Format::gpx, Format::svg});
    const RouteRequest request{.points = arguments.points(),
                               .options = arguments.options,
                               .alternatives = arguments.alternatives,
                               .tied_routes = arguments.all_shortest ? arguments.limit : 0,
                               .trace = arguments.line.has("--trace")};
    if (request.points.size() < 2)
        arguments.line.refuse("a route needs two points, as in: osm-route 60.17,24.94 60.16,24.95");
    if (request.alternatives > 0 && request.points.size() > 2)
        arguments.line.refuse("--alternatives takes two points; leave out the via points");
    const Format traced_as = request.trace ? trace_format(arguments) : Format::csv;

    const Map map(choose_map(arguments.map, request.points));
    RouteResult result = map.route(request);
    if (request.trace) {
        AtomicFile file(arguments.trace);
        file.append(trace_in(traced_as, map, result));
        file.commit();
        result.trace.clear();
    }
    print(route_in(format, map, result));
}

}  // namespace osmroute::cli
