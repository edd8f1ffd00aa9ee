#include <fmt/core.h>
#include <osmroute/map.hpp>

#include "base/text.hpp"
#include "cli/blame_line.hpp"
#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/geojson.hpp"
#include "format/plain_text.hpp"
#include "format/svg.hpp"
#include "format/trip_writer.hpp"

namespace osmroute::cli {
namespace {

std::string trip_in(Format format, const Map& map, const Trip& trip, const NamedPoints& stops) {
    switch (format) {
        case Format::json:
            return trip_json(trip) + '\n';
        case Format::csv:
            return trip_csv(trip, stops);
        case Format::geojson:
            return trip_geojson(trip, stops.names) + '\n';
        case Format::gpx:
            return trip_gpx(trip, stops);
        case Format::svg:
            return route_svg(map, trip.travel);
        default:
            return trip_text(trip, stops.names);
    }
}

}  // namespace

void trip_command(const RouteArguments& arguments) {
    arguments.allow_only("--columns --one-way --from-first --to-last --directions");
    if (arguments.operands.size() != 1)
        arguments.line.refuse("trip takes one CSV file of stops, with the columns lat,lon");
    const Format format =
        arguments.format_among({Format::text, Format::json, Format::csv, Format::geojson, Format::gpx, Format::svg});
    if (arguments.directions && format != Format::text && format != Format::json)
        arguments.line.refuse("only --format text and json hold directions");
    const std::string& file = arguments.operands.front();
    NamedPoints stops = read_points(file, arguments.columns, TripRequest::kMostStops);
    for (std::string& name : stops.names) name = valid_utf8(name);
    const Map map(choose_map(arguments.map, stops.points));

    const TripRequest request{.points = stops.points,
                              .options = arguments.options,
                              .round_trip = !arguments.one_way,
                              .starts_at_first = arguments.from_first,
                              .ends_at_last = arguments.to_last,
                              .detail = {.steps = arguments.directions || format == Format::json}};
    const auto place_of = [&](std::size_t stop) { return fmt::format("{}, line {}", file, stops.lines[stop]); };
    print(trip_in(format, map, blaming_line([&] { return map.trip(request); }, place_of), stops));
}

}  // namespace osmroute::cli
