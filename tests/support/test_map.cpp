#include "support/test_map.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "geo/coordinate.hpp"

namespace osmroute::test {
namespace {

std::optional<RouteResult> route_if_any(const Map& map, const RouteRequest& request) {
    try {
        return map.route(request);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_route) throw;
        return std::nullopt;
    }
}

std::optional<std::tuple<double, double, double>> totals_of(const std::optional<RouteResult>& result) {
    if (!result) return std::nullopt;
    const Cost& cost = result->routes.front().cost;
    return std::tuple(cost.weight, cost.metres, cost.seconds);
}

}  // namespace

std::optional<RouteResult> route_by_all(const Map& map, RouteRequest request) {
    request.options.algorithm = kAlgorithms.front();
    std::optional<RouteResult> first = route_if_any(map, request);
    for (std::size_t i = 1; i < kAlgorithms.size(); ++i) {
        if (kAlgorithms[i] == Algorithm::index && request.options.shortest) continue;
        const bool is_refused = kAlgorithms[i] == Algorithm::index && !request.options.rules.empty();
        request.options.algorithm = is_refused ? Algorithm::automatic : kAlgorithms[i];
        EXPECT_EQ(totals_of(route_if_any(map, request)), totals_of(first))
            << "kAlgorithms[" << i << "] differs from the first in weight, metres or seconds";
    }
    return first;
}

std::string letters_of(const Route& route) {
    std::string letters;
    for (const Leg& leg : route.legs) {
        if (&leg != &route.legs.front()) letters += ' ';
        for (const std::int64_t node : leg.nodes) letters += static_cast<char>(node);
    }
    return letters;
}

std::string letters_of(const std::optional<RouteResult>& result) {
    return result ? letters_of(result->routes.front()) : std::string(kNoRoute);
}

std::vector<std::string> notices_of(const Route& route, Notice::Kind kind) {
    std::vector<std::string> texts;
    for (const Notice& notice : route.notices) {
        if (notice.kind == kind) texts.push_back(notice.text);
    }
    return texts;
}

Map prepare_map(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& output) {
    prepare({.inputs = inputs, .output = output, .profiles = {kProfiles.begin(), kProfiles.end()}});
    return Map(output);
}

std::string error_of(ErrorCode code, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), code) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "no error was thrown";
    return "";
}

TestMap::TestMap(const OsmData& data) : map_(prepare_map({folder_.write("test.osm", data.xml())}, map_file())) {
    map_.verify();
}

std::string SketchMap::path(std::string_view stops, const Options& options) const {
    return letters_of(route_by_all(map(), {sketch_.points(stops), options}));
}

Route SketchMap::route(std::string_view stops, const Options& options) const {
    return route_by_all(map(), {sketch_.points(stops), options}).value().routes.front();
}

Outcome SketchMap::osm_route(std::string_view stops, std::vector<std::string> arguments,
                             const Surroundings& surroundings) const {
    arguments.insert(arguments.begin(), {"osm-route", "--map", map_file()});
    for (const Coordinate point : sketch_.points(stops)) arguments.push_back(to_string(point));
    return run(arguments, surroundings);
}

std::string who_travels(const Sketch& sketch, std::string_view stops) {
    const SketchMap map(sketch);
    std::string names;
    for (const char* profile : kProfiles) {
        const std::optional<RouteResult> result = route_by_all(map.map(), {sketch.points(stops), {profile}});
        if (!result) continue;
        const std::vector<Step>& steps = result->routes.front().legs.front().steps;
        if (!names.empty()) names += ' ';
        names += std::ranges::count(steps, TravelMode::pushing_bike, &Step::mode) > 0 ? "push" : profile;
    }
    return names;
}

}  // namespace osmroute::test
