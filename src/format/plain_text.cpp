#include "format/plain_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/route_parts.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
}

std::string cost_text(const Cost& cost) { return spoken_length(cost.metres) + ", " + spoken_duration(cost.seconds); }

/// A line a step, with the length to go after it. A roundabout's sentence names its exit, so the two are one line.
std::string directions_text(std::span<const Step> steps) {
    std::string out;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = steps[i];
        double metres = step.cost.metres;
        if (step.exit > 0 && step.mode == steps[i + 1].mode &&
            (step.type == ManeuverType::roundabout || step.type == ManeuverType::rotary)) {
            metres += steps[++i].cost.metres;
        }
        out += fmt::format("{:>9}  {}\n", step.type == ManeuverType::arrive ? "" : spoken_length(metres),
                           printable(instruction(step)));
    }
    return out;
}

std::string headline(const Route& route, const RouteResult& result) {
    return fmt::format("{} ({}, {})\n", cost_text(route.cost), printable(result.profile),
                       result.shortest ? "shortest" : "fastest");
}

std::string notices_text(const Route& route) {
    std::string out = route.notices.empty() ? "" : "\n";
    for (const Notice& notice : route.notices) out += fmt::format("Note: {}\n", printable(notice.text));
    return out;
}

std::string one_route_text(const Route& route, const RouteResult& result) {
    std::string out = headline(route, result);
    for (std::size_t i = 0; i < route.legs.size(); ++i) {
        const Leg& leg = route.legs[i];
        out += route.legs.size() > 1 ? fmt::format("\nPoint {} to point {}: {}\n", i + 1, i + 2, cost_text(leg.cost))
                                     : "\n";
        out += directions_text(leg.steps);
    }
    return out + notices_text(route);
}

std::string ties_text(const TieCount& ties, std::size_t listed) {
    if (ties.count == 1) return "1 route is the best; no other ties with it.\n";
    const std::string count = ties.count ? with_commas(*ties.count) + " routes are tied for best"
                                         : "More routes are tied for best than 64 bits can count";
    return ties.count == listed ? count + ".\n" : fmt::format("{}; here are {}.\n", count, listed);
}

}  // namespace

std::string route_text(const RouteResult& result) {
    std::string out = result.ties ? ties_text(*result.ties, result.routes.size()) : "";
    for (std::size_t i = 0; i < result.routes.size(); ++i) {
        if (!out.empty()) out += '\n';
        if (result.routes.size() > 1) out += fmt::format("Route {}: ", i + 1);
        out += one_route_text(result.routes[i], result);
    }
    return out;
}

std::string trip_text(const Trip& trip, std::span<const std::string> names) {
    const Route& route = trip.route();
    std::string out = headline(route, trip.travel);
    out += fmt::format("{} trip through {} stops, in the best order{}\n\n", trip.is_round() ? "A round" : "A one-way",
                       with_commas(trip.order.size()), trip.is_exact() ? "" : " that was found");
    for (std::size_t place = 0; place <= route.legs.size(); ++place) {
        const std::size_t visit = place % trip.order.size();
        const std::size_t stop = trip.order[visit];
        const std::string& street = trip.travel.waypoints[visit].name;
        const Leg* const leg = place > 0 ? &route.legs[place - 1] : nullptr;
        if (leg != nullptr) out += directions_text(leg->steps);
        out += fmt::format("{:>4}. {}{}{}{}{}\n", place + 1, visit < place ? "back to " : "",
                           names[stop] == std::to_string(stop + 1) ? "point " : "", printable(names[stop]),
                           street.empty() ? "" : ", " + printable(street),
                           leg != nullptr ? " (" + cost_text(leg->cost) + ")" : "");
    }
    return out + notices_text(route);
}

std::string match_text(const MatchResult& result) {
    const auto matched = std::ranges::count_if(result.points, [](const auto& point) { return point.has_value(); });
    std::string out = fmt::format("Matched {} of {} points in {}.\n", with_commas(static_cast<std::uint64_t>(matched)),
                                  with_commas(result.points.size()), counted(result.matchings.size(), "part", "parts"));
    for (const Matching& matching : result.matchings) {
        out += fmt::format("\nPoints {} to {}: {} ({}, confidence {})\n\n", with_commas(matching.first_point + 1),
                           with_commas(matching.last_point + 1), cost_text(matching.route.cost),
                           printable(result.profile), decimal(matching.confidence, 2));
        for (const Leg& leg : matching.route.legs) out += directions_text(leg.steps);
        out += notices_text(matching.route);
        if (!matching.ways.empty()) out += fmt::format("\nOSM ways: {}\n", fmt::join(matching.ways, " "));
    }
    return out;
}

std::string nearest_text(std::span<const Waypoint> waypoints) {
    std::string out;
    for (const Waypoint& at : waypoints) {
        out += fmt::format("{}  {} (way {}), {} away\n", to_string(at.location),
                           at.name.empty() ? "unnamed road" : printable(at.name), at.way, spoken_length(at.metres));
    }
    return out;
}

std::string info_text(const MapInfo& info) {
    const ImportCounts& counts = info.import;
    std::string out = fmt::format("Map of format {}, {:.1f} MB: {}\n", info.format,
                                  static_cast<double>(info.bytes) / 1e6, to_string(info.extent));
    struct Row {
        std::uint64_t count;
        std::string_view one;
        std::string_view many;
        std::string_view rest{};
    };
    const auto section = [&](std::string_view title, std::initializer_list<Row> rows) {
        for (const Row& row : rows) {
            if (row.count == 0) continue;
            out += fmt::format("{:<8}{:>13}  {}{}\n", std::exchange(title, ""), with_commas(row.count),
                               row.count == 1 ? row.one : row.many, row.rest);
        }
    };
    section("Kept", {{counts.ways, "road or ferry", "roads and ferries"},
                     {info.junctions, "junction", "junctions"},
                     {info.edges, "edge", "edges", " between them"},
                     {counts.restrictions, "turn restriction", "turn restrictions"}});
    section(
        "Skipped",
        {{counts.other_ways, "way that is not a road", "ways that are not roads"},
         {counts.missing_nodes, "missing node", "missing nodes",
          " (absent from the input, or without a valid position)"},
         {counts.clipped_ways, "road in part, at its", "roads in part, at their", " missing nodes"},
         {counts.empty_ways, "road", "roads", " with fewer than two nodes in a row"},
         {counts.incomplete_restrictions, "turn restriction", "turn restrictions", " with an absent member"},
         {counts.malformed_restrictions, "turn restriction", "turn restrictions",
          " whose members do not form one turn"},
         {counts.repeated_objects, "further copy of a way or restriction", "further copies of ways and restrictions"}});
    for (const ProfileInfo& profile : info.profiles) {
        out += fmt::format("{:<7} {:>13}  km open; {}, {}, {} on small islands; {}\n", printable(profile.name),
                           with_commas(static_cast<std::uint64_t>(std::llround(profile.open_kilometres))),
                           counted(profile.vertices, "vertex", "vertices"), counted(profile.arcs, "turn", "turns"),
                           counted(profile.island_edges, "edge", "edges"), profile.has_index ? "indexed" : "no index");
        if (profile.unreadable_conditions > 0) {
            out += fmt::format("{:>21}  with a condition that cannot be judged; routes name those that they meet\n",
                               with_commas(profile.unreadable_conditions));
        }
        if (profile.live_speeds > 0)
            out += fmt::format("{:>21}  with a live speed\n", with_commas(profile.live_speeds));
    }
    return out;
}

std::string update_text(const UpdateReport& report) {
    const std::string profiles = printable(fmt::to_string(fmt::join(report.profiles, ", ")));
    if (report.segments == 0) return fmt::format("Restored the profile's speeds for {}.\n", profiles);
    return fmt::format("Updated {}. Segments with a live speed: {}, of which closed: {}\n", profiles,
                       with_commas(report.segments), with_commas(report.closed));
}

std::string skipped_speeds_text(const UpdateReport& report) {
    std::string out;
    const auto list = [&](const UpdateReport::Skipped& skipped, std::string_view what) {
        if (skipped.count == 0) return;
        out += fmt::format("Skipped {} {}{}:\n", with_commas(skipped.count), what, skipped.count == 1 ? "" : "s");
        for (const std::string& example : skipped.examples) out += fmt::format("  {}\n", printable(example));
        if (skipped.count > skipped.examples.size()) out += "  ...\n";
    };
    list(report.unknown, "unknown segment");
    list(report.bad, "bad row");
    return out;
}

}  // namespace osmroute
