#pragma once

#include <osmroute/route.hpp>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace osmroute {

enum class Format { text, json, geojson, gpx, csv, svg };

template <>
struct Words<Format> {
    static constexpr auto kAll = std::to_array<std::string_view>({"text", "json", "geojson", "gpx", "csv", "svg"});
};

namespace cli {

/// Everything that osm-route was told.
struct RouteArguments {
    RouteArguments();

    /// The words after the command, as points. A point pasted from a web map, `48.85, 2.35`, is two words.
    [[nodiscard]] std::vector<Coordinate> points() const;

    /// The format that was asked for, or the first of those that the command offers.
    [[nodiscard]] Format format_among(std::initializer_list<Format> offered) const;

    /// Throws if an option was given that is neither common to all commands nor among `own`.
    void allow_only(std::string_view own) const;

    void declare_rules();

    CommandLine line;
    std::string command;
    std::vector<std::string> operands;

    std::string map;
    Options options;
    Format format = Format::text;
    unsigned threads = 0;
    std::size_t alternatives = 0;
    bool all_shortest = false;
    std::size_t limit = 10;
    std::string trace;
    std::size_t number = 1;
    std::vector<std::string> columns;
    bool geometry = false;
    bool one_way = false;
    bool from_first = false;
    bool to_last = false;
    bool directions = false;
    std::vector<double> limits;
    bool towards = false;
    bool streets = false;
    double accuracy = 0;
    bool ignores_gaps = false;
    bool quiet = false;
    std::int64_t way = 0;
};

void route_command(const RouteArguments& arguments);
void nearest_command(const RouteArguments& arguments);
void explain_command(const RouteArguments& arguments);
void batch_command(const RouteArguments& arguments);
void match_command(const RouteArguments& arguments);
void table_command(const RouteArguments& arguments);
void trip_command(const RouteArguments& arguments);
void isochrone_command(const RouteArguments& arguments);

}  // namespace cli
}  // namespace osmroute
