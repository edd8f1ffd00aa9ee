#include <fmt/core.h>

#include <algorithm>

#include "server/general_options.hpp"
#include "server/refusal.hpp"
#include "services/stops.hpp"

namespace osmroute::server {
namespace {

/// Beyond these a route is left to a worker.
constexpr std::size_t kFewPoints = 10;

std::size_t read_alternatives(Query& query, std::size_t point_count) {
    const std::optional<Value> value = query.take("alternatives");
    if (!value || value->text == "false") return 0;
    const std::size_t count = value->text == "true" ? 1 : value->whole_number();
    if (count > Limits::kAlternatives) {
        throw Refusal(kTooBig, fmt::format("alternatives: the most is {}, not {}", Limits::kAlternatives, count));
    }
    // The option means "up to", and clients send it with any route. One with via points has none.
    return point_count == 2 ? count : 0;
}

std::optional<bool> read_turn_at_stops(Query& query) {
    static constexpr auto kWords = std::to_array<std::string_view>({"default", "true", "false"});
    const std::optional<Value> straight = query.take("continue_straight");
    if (!straight || straight->one_of(kWords) == 0) return std::nullopt;
    return !straight->flag();
}

Response answer(const ServedMap& served, const RouteRequest& request, const RouteStyle& style) {
    try {
        return {route_json(served.map().route(request), style)};
    } catch (const Error& error) {
        if (!error.point()) throw;
        const std::size_t index = *error.point();
        if (error.code() == ErrorCode::no_route) {
            throw Refusal(kNoRoute,
                          fmt::format("No open roads for {} lead from coordinate {} to coordinate {}. "
                                      "To see what is in the way, give the same two and options to the explain service",
                                      request.options.profile, index, index + 1));
        }
        if (error.code() != ErrorCode::no_road) throw;
        refuse_point(served, index, request.points[index], request.options, rule_for(request.rules, index));
    }
}

}  // namespace

Task route_service(const Call& call) {
    Query query(call.request, call.rest());
    GeneralOptions general = read_general_options(query, call, 2, call.settings.limits.points);
    const std::size_t count = general.points.size();
    RouteStyle style = read_route_style(query, general);
    RouteRequest request{std::move(general.points), std::move(general.options), std::move(general.rules)};
    request.turn_at_stops = read_turn_at_stops(query);
    request.alternatives = read_alternatives(query, count);
    request.waypoints = read_waypoints(query, count);
    request.trace = style.trace = query.flag("trace", false);
    request.most_trace_steps = Limits::kTraceLines;
    request.detail = style.detail();
    query.finish();
    if (request.trace && request.options.algorithm == Algorithm::index) {
        throw Refusal(kInvalidValue, "algorithm: the index cannot serve trace=true; use auto");
    }
    return {general.needs_search || general.snaps_far || request.trace || count > kFewPoints,
            [&served = call.served, asked = std::move(request), style] { return answer(served, asked, style); }};
}

}  // namespace osmroute::server
