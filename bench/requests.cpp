#include "requests.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <random>

#include "geo/point.hpp"

namespace osmroute::bench {
namespace {

std::string in_url(const std::vector<Coordinate>& points) {
    std::string text;
    for (const Coordinate point : points)
        text += fmt::format("{}{:.6f},{:.6f}", text.empty() ? "" : ";", point.lon, point.lat);
    return text;
}

Coordinate moved(Coordinate point, double metres_north, double metres_east) {
    return {point.lat + metres_north / kMetresPerDegree,
            point.lon + metres_east / kMetresPerDegree / std::cos(point.lat * kRadiansPerDegree)};
}

}  // namespace

std::string to_json(const Request& request) {
    return fmt::format(
        R"({{"points":"{}","closed_area":"{}","way":{},"tile":[{}],"seconds_apart":{},"noise_metres":{}}})",
        in_url(request.points), in_url(request.closed_area), request.way, fmt::join(request.tile, ","),
        request.seconds_apart, request.noise_metres);
}

Ring area_across(const Map& map, const RouteRequest& route) {
    const std::vector<Coordinate> line = map.route(route).routes.front().legs.front().geometry;
    const Coordinate low = moved(line[line.size() / 2], -1000, -1000);
    const Coordinate high = moved(line[line.size() / 2], 1000, 1000);
    const Extent box{low.lat, low.lon, high.lat, high.lon};
    if (box.contains(route.points.front()) || box.contains(route.points.back())) return {};
    return {low, {low.lat, high.lon}, high, {high.lat, low.lon}, low};
}

Request trace_along(const Map& map, RouteRequest route, const Receiver& receiver, std::uint64_t seed) {
    route.detail = {.steps = false, .segments = true};
    const Leg leg = map.route(route).routes.front().legs.front();
    std::mt19937_64 random(seed);
    std::normal_distribution<double> noise(0, receiver.noise_metres);
    Request trace{.seconds_apart = receiver.seconds_apart, .noise_metres = receiver.noise_metres};
    double wait = 0;
    for (std::size_t i = 0; i < leg.segments.size(); wait -= leg.segments[i++].seconds) {
        for (; wait < leg.segments[i].seconds && trace.points.size() < receiver.most_points;
             wait += receiver.seconds_apart) {
            const Point exact =
                interpolated(to_point(leg.geometry[i]), to_point(leg.geometry[i + 1]), wait / leg.segments[i].seconds);
            const double north = noise(random);
            trace.points.push_back(moved(exact.coordinate(), north, noise(random)));
        }
    }
    if (trace.points.size() < 2) trace.points = route.points;
    return trace;
}

std::array<unsigned, 3> tile_at(Coordinate point, unsigned zoom) {
    const double x = (point.lon + 180) / 360;
    const double y = (1 - std::asinh(std::tan(point.lat * kRadiansPerDegree)) / std::numbers::pi) / 2;
    return {zoom, static_cast<unsigned>(x * (1U << zoom)), static_cast<unsigned>(y * (1U << zoom))};
}

}  // namespace osmroute::bench
