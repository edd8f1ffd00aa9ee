#include "format/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/route_parts.hpp"
#include "format/svg_canvas.hpp"
#include "format/words.hpp"

namespace osmroute {
namespace {

constexpr std::string_view kBest = "#c2185b";

std::string stroke(std::string_view colour, double width) {
    return fmt::format(R"(stroke="{}" stroke-width="{}")", colour, width);
}

void draw_route(SvgCanvas& canvas, const Route& route, std::string_view colour) {
    std::string path;
    canvas.trace(line_through(route), path);
    canvas.draw(path, stroke("#fff", 7));
    canvas.draw(path, stroke(colour, 4));
}

void draw_search(SvgCanvas& canvas, const RouteResult& result) {
    constexpr std::array kColours{"#4f9bd9", "#f0a13c"};
    for (const SearchDirection direction : {SearchDirection::forward, SearchDirection::backward}) {
        std::string path;
        std::size_t count = 0;
        for (const TraceStep& step : result.trace) {
            if (step.direction != direction) continue;
            canvas.trace(step.line, path);
            ++count;
        }
        if (count == 0) continue;
        const char* const colour = kColours[static_cast<std::size_t>(direction)];
        canvas.draw(path, stroke(colour, 1.6));
        canvas.add_to_legend(fmt::format("{} search: {} settled", word_for(direction), with_commas(count)), colour);
    }
}

}  // namespace

std::string isochrone_svg(const Map& map, const Isochrone& isochrone) {
    ExtentFinder subject;
    subject.add(to_point(isochrone.waypoint.location));
    for (const Polygon& polygon : isochrone.contours.back().polygons) {
        for (const Coordinate at : polygon.front()) subject.add(to_point(at));
    }
    SvgCanvas canvas(map, subject.extent());
    const std::size_t count = isochrone.contours.size();
    std::string inner;
    for (std::size_t i = 0; i < count; ++i) {
        std::string outline;
        for (const Polygon& polygon : isochrone.contours[i].polygons) {
            for (const Ring& ring : polygon) canvas.trace(ring, outline);
        }
        // From green through yellow to red. Each band is cut out of the next, so that colours do not mix.
        const double far = count == 1 ? 0 : static_cast<double>(i) / static_cast<double>(count - 1);
        const std::string colour =
            fmt::format("#{:02x}{:02x}{:02x}", std::lround(std::min(30 + 420 * far, 230.0)),
                        std::lround(std::min(170.0, 280 - 220 * far)), std::lround(90 - 50 * far));
        canvas.draw(outline + inner, fmt::format(R"(fill="{}" fill-opacity="0.35" fill-rule="evenodd")", colour));
        canvas.draw(outline, stroke(colour, 1));
        canvas.add_to_legend(decimal(isochrone.contours[i].limit, 3, Zeros::drop), colour);
        inner = std::move(outline);
    }
    std::string streets;
    for (const ReachedStreet& street : isochrone.streets) canvas.trace(street.line, streets);
    canvas.draw(streets, stroke("#34495e", 0.7));
    canvas.mark(isochrone.waypoint.location, "", "#222");
    return canvas.finish(fmt::format("Reach in {} {} the point ({})", word_for(isochrone.unit),
                                     isochrone.towards_point ? "to" : "from", isochrone.profile));
}

std::string match_svg(const Map& map, std::span<const TracePoint> trace, const MatchResult& result) {
    ExtentFinder subject;
    double metres = 0;
    for (const Matching& matching : result.matchings) {
        for (const Coordinate at : line_through(matching.route)) subject.add(to_point(at));
        metres += matching.route.cost.metres;
    }
    SvgCanvas canvas(map, subject.extent());
    for (const Matching& matching : result.matchings) draw_route(canvas, matching.route, kBest);
    canvas.add_to_legend("matched route", kBest);
    for (const bool is_matched : {true, false}) {
        std::string dots;
        for (std::size_t i = 0; i < trace.size(); ++i) {
            if (result.points[i].has_value() == is_matched) canvas.trace(std::array{trace[i].at, trace[i].at}, dots);
        }
        if (dots.empty()) continue;
        const std::string_view colour = is_matched ? "#1f5fa8" : "#f0a13c";
        canvas.draw(dots, stroke(colour, is_matched ? 3 : 6));
        canvas.add_to_legend(is_matched ? "trace" : "not matched", colour);
    }
    return canvas.finish(fmt::format("Matched {} ({})", spoken_length(metres), result.profile));
}

std::string route_svg(const Map& map, const RouteResult& result) {
    ExtentFinder subject;
    for (const Route& route : result.routes) {
        for (const Coordinate at : line_through(route)) subject.add(to_point(at));
    }
    for (const TraceStep& step : result.trace) subject.add(to_point(step.line.front()));
    SvgCanvas canvas(map, subject.extent());
    draw_search(canvas, result);

    constexpr std::string_view kOther = "#7e74c9";
    for (std::size_t i = result.routes.size(); i-- > 0;) draw_route(canvas, result.routes[i], i == 0 ? kBest : kOther);
    canvas.add_to_legend("route", kBest);
    if (result.routes.size() > 1) canvas.add_to_legend("other routes", kOther);
    for (std::size_t i = 0; i < result.waypoints.size(); ++i)
        canvas.mark(result.waypoints[i].location, std::to_string(i + 1), "#222");

    const std::string_view search = result.algorithm == Algorithm::dijkstra ? "Dijkstra: " : "Bidirectional A*: ";
    return canvas.finish(fmt::format("{}{} ({})", result.trace.empty() ? "" : search,
                                     spoken_cost(result.routes.front().cost), result.profile));
}

}  // namespace osmroute
