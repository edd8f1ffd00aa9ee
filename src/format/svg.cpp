#include "format/svg.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/route_parts.hpp"
#include "format/svg_canvas.hpp"
#include "format/words.hpp"

namespace osmroute {
namespace {

std::string stroke(std::string_view colour, double width) {
    return fmt::format(R"(stroke="{}" stroke-width="{}")", colour, width);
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

std::string route_svg(const Map& map, const RouteResult& result) {
    ExtentFinder subject;
    for (const Route& route : result.routes) {
        for (const Coordinate at : line_through(route)) subject.add(to_point(at));
    }
    for (const TraceStep& step : result.trace) subject.add(to_point(step.line.front()));
    SvgCanvas canvas(map, subject.extent());
    draw_search(canvas, result);

    constexpr std::string_view kBest = "#c2185b";
    constexpr std::string_view kOther = "#7e74c9";
    for (std::size_t i = result.routes.size(); i-- > 0;) {
        std::string path;
        canvas.trace(line_through(result.routes[i]), path);
        canvas.draw(path, stroke("#fff", 7));
        canvas.draw(path, stroke(i == 0 ? kBest : kOther, 4));
    }
    canvas.add_to_legend("route", kBest);
    if (result.routes.size() > 1) canvas.add_to_legend("other routes", kOther);
    for (std::size_t i = 0; i < result.waypoints.size(); ++i)
        canvas.mark(result.waypoints[i].location, std::to_string(i + 1), "#222");

    const Cost& cost = result.routes.front().cost;
    const std::string_view search = result.algorithm == Algorithm::dijkstra ? "Dijkstra: " : "Bidirectional A*: ";
    return canvas.finish(fmt::format("{}{}, {} ({})", result.trace.empty() ? "" : search, spoken_length(cost.metres),
                                     spoken_duration(cost.seconds), result.profile));
}

}  // namespace osmroute
