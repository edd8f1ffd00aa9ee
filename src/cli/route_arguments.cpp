#include "cli/route_arguments.hpp"

#include <fmt/format.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "base/file.hpp"
#include "base/text.hpp"
#include "format/geojson_area.hpp"
#include "geo/coordinate.hpp"
#include "profile/profile.hpp"

namespace osmroute::cli {
namespace {

constexpr const char* kUsage = R"(  osm-route LAT,LON LAT,LON [LAT,LON ...]     The best route through the points
  osm-route nearest LAT,LON                   The nearest place on a road
  osm-route batch PAIRS.csv                   The length and time of each pair; - reads standard input
  osm-route table POINTS.csv [TARGETS.csv]    The same from each point to each other
  osm-route trip POINTS.csv                   The best order of stops, as a round trip or one way
  osm-route match TRACE                       The roads that a GPS trace followed: GPX, GeoJSON or CSV
  osm-route isochrone LAT,LON --minutes 5,10  The area within reach
  osm-route explain LAT,LON LAT,LON           What is in the way; with --way, why that way is not taken
)";

}  // namespace

RouteArguments::RouteArguments()
    : line("osm-route", "Finds routes on a map made by osm-prep. Points are latitude first.", kUsage) {
    line.text("--map", "MAP", map, "Default: $OSM_ROUTE_MAP, else the .roads file here that covers the points");
    line.text("--profile", "P", options.profile, "Default: car, or the map's only profile");
    line.flag("--shortest", options.shortest, "Least metres in place of least time");
    line.number("--max-snap", "METRES", options.max_snap_metres, 0, kAnyMetres,
                "How far a point may move to reach a road (default: 2000)");
    declare_rules();
    line.choice("--format", format, "Default: text; csv for batch and table; geojson for isochrone");
    line.choice("--algorithm", options.algorithm, "All give the same weight (default: auto)");
    line.choice("--heuristic", options.heuristic, "The bound for A* (default: great-circle)");
    line.number("--alternatives", "N", alternatives, 0, 100, "Add up to N other reasonable routes");
    line.flag("--all-shortest", all_shortest, "Count and list the routes that are tied for best");
    line.number("--limit", "N", limit, 1, 10'000, "How many tied routes to list (default: 10)");
    line.text("--trace", "FILE", trace, "Write the search step by step, to a .csv, .geojson or .svg file");
    line.number("--number", "N", number, 1, 1000, "How many places nearest lists (default: 1)");
    line.list("--columns", "NAME,...", "The CSV's columns for from_lat,from_lon,to_lat,to_lon, or for lat,lon[,name]",
              [this](std::string_view name) { columns.emplace_back(name); });
    line.number("--accuracy", "METRES", accuracy, 0, 200, "The usual error of a trace's points (default: estimated)");
    line.flag("--ignore-gaps", ignores_gaps, "Join a trace by road across its long silences");
    line.flag("--geometry", geometry, "Add each route of a batch as a WKT column");
    line.flag("--one-way", one_way, "A trip that does not return to its start");
    line.flag("--from-first", from_first, "Start a trip at the first stop");
    line.flag("--to-last", to_last, "End a trip at the last stop");
    line.flag("--directions", directions, "Add the turns to a trip's list of stops");
    const auto limits_of = [this](const char* name) {
        return [this, name](std::string_view item) {
            // The isochrone checks their range.
            const std::optional<double> number_given = parse_number(item);
            if (!number_given) line.refuse(fmt::format("{} takes numbers such as 5,10, not '{}'", name, item));
            limits.push_back(*number_given);
        };
    };
    line.list("--minutes", "N,...", "The limits of an isochrone", limits_of("--minutes"));
    line.list("--km,--kilometres,--kilometers", "N,...", "The same as lengths", limits_of("--km"));
    line.flag("--reverse", towards, "An isochrone of travel to the point, not from it");
    line.flag("--streets", streets, "Add the reached streets to an isochrone");
    line.number("--way", "OSM_ID", way, -9e15, 9e15, "The way that explain is asked about");
    line.flag("-q,--quiet", quiet, "No progress or counts from a batch or table");
    line.number("--threads", "N", threads, 1, 1024, "Threads for bulk work (default: one for each core)");
}

void RouteArguments::declare_rules() {
    Rules& rules = options.rules;
    line.list("--avoid", "KIND,...", "Closes any of toll, motorway, ferry, tunnel and unpaved",
              [&rules](std::string_view kind) {
                  rules.avoid.push_back(
                      static_cast<RoadKind>(CommandLine::read_choice("--avoid", kind, Words<RoadKind>::kAll)));
              });
    line.option("--avoid-area", "FILE", "Closes the polygons of a GeoJSON file", [&rules](const std::string& path) {
        constexpr std::size_t kLargestFile = 100 << 20;
        const std::string text = read_start(path, kLargestFile);
        if (text.size() == kLargestFile)
            throw Error(ErrorCode::bad_input, fmt::format("{} is over 100 MB; simplify its polygons", path));
        std::ranges::move(parse_polygons(text, path), std::back_inserter(rules.closed_areas));
    });
    const auto size = [this](const std::string& name, const char* unit, double most, std::optional<double>& value) {
        line.option(name, unit, fmt::format("The vehicle's {} (default: the profile's)", name.substr(2)),
                    [=, &value](const std::string& given) {
                        value = CommandLine::read_size(name, given, most, lower_case(unit));
                    });
    };
    size("--height", "METRES", kLargestVehicle.height, rules.height);
    size("--width", "METRES", kLargestVehicle.width, rules.width);
    size("--length", "METRES", kLargestVehicle.length, rules.length);
    size("--weight", "TONNES", kLargestVehicle.weight, rules.weight);
    line.option("--depart", "TIME", "Applies timed rules from this local time, such as 2027-03-01T08:15",
                [&rules](const std::string& time) { rules.depart = parse_local_time(time); });
}

std::vector<Coordinate> RouteArguments::points() const {
    std::vector<std::string> joined;
    for (const std::string& word : operands) {
        if (!joined.empty() && (joined.back().ends_with(',') || word.starts_with(','))) {
            joined.back() += word;
        } else {
            joined.push_back(word);
        }
    }
    std::vector<Coordinate> points(joined.size());
    std::ranges::transform(joined, points.begin(), parse_coordinate);
    return points;
}

Format RouteArguments::format_among(std::initializer_list<Format> offered) const {
    if (!line.has("--format")) return *offered.begin();
    if (std::ranges::find(offered, format) != offered.end()) return format;
    std::vector<std::string_view> words(offered.size());
    std::ranges::transform(offered, words.begin(), word_for<Format>);
    line.refuse(
        fmt::format("{} has no --format {}; choose one of {}", command, word_for(format), fmt::join(words, ", ")));
}

void RouteArguments::allow_only(std::string_view own) const {
    line.allow_only(fmt::format("--map --profile --shortest --max-snap --format --algorithm --heuristic --threads "
                                "--quiet --avoid --avoid-area --height --width --length --weight --depart {}",
                                own),
                    command);
}

}  // namespace osmroute::cli
