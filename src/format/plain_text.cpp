#include "format/plain_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/route_parts.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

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
    return fmt::format("{} ({}, {})\n", spoken_cost(route.cost), printable(result.profile),
                       result.shortest ? "shortest" : "fastest");
}

std::string notices_text(const Route& route) { return route.notices.empty() ? "" : '\n' + notes_text(route.notices); }

std::string one_route_text(const Route& route, const RouteResult& result) {
    std::string out = headline(route, result);
    for (std::size_t i = 0; i < route.legs.size(); ++i) {
        const Leg& leg = route.legs[i];
        out += route.legs.size() > 1 ? fmt::format("\nPoint {} to point {}: {}\n", i + 1, i + 2, spoken_cost(leg.cost))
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

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
}

std::string notes_text(std::span<const Notice> notices) {
    std::string out;
    for (const Notice& notice : notices) out += fmt::format("Note: {}\n", printable(notice.text));
    return out;
}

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
                           leg != nullptr ? " (" + spoken_cost(leg->cost) + ")" : "");
    }
    return out + notices_text(route);
}

std::string match_text(const MatchResult& result) {
    const auto matched = std::ranges::count_if(result.points, [](const auto& point) { return point.has_value(); });
    std::string out = fmt::format("Matched {} of {} points in {}.\n", with_commas(static_cast<std::uint64_t>(matched)),
                                  with_commas(result.points.size()), counted(result.matchings.size(), "part", "parts"));
    for (const Matching& matching : result.matchings) {
        out += fmt::format("\nPoints {} to {}: {} ({}, confidence {})\n\n", with_commas(matching.first_point + 1),
                           with_commas(matching.last_point + 1), spoken_cost(matching.route.cost),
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

}  // namespace osmroute
