#include <fmt/core.h>

#include <algorithm>

#include "server/general_options.hpp"
#include "server/posted_trace.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

/// A longer trace is left to a worker.
constexpr std::size_t kFewPoints = 10;

void read_timestamps(Query& query, std::vector<TracePoint>& points) {
    const std::optional<Value> list = query.take("timestamps");
    if (!list || list->text.empty()) return;
    std::vector<double> times;
    times.reserve(points.size());
    list->for_each(";", [&](const Value& time) { times.push_back(time.number()); });
    if (times.size() != points.size()) {
        throw Refusal(kInvalidOptions, fmt::format("timestamps: there are {} for {} coordinates; give one for each",
                                                   times.size(), points.size()));
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i].seconds = times[i];
        if (i == 0 || points[i].starts_part || times[i] >= times[i - 1]) continue;
        throw Refusal(kInvalidValue,
                      fmt::format("timestamps: that of coordinate {} is earlier than the one before it", i));
    }
}

/// In this service a radius is the point's accuracy, and no limit.
MatchRequest request_for(GeneralOptions& general, std::span<const TracePoint> from_file) {
    MatchRequest request{{from_file.begin(), from_file.end()}, std::move(general.options), std::move(general.rules)};
    request.points.resize(general.points.size());
    for (std::size_t i = 0; i < general.points.size(); ++i) request.points[i].at = general.points[i];
    for (std::size_t i = 0; i < request.rules.size(); ++i) {
        if (const auto radius = std::exchange(request.rules[i].radius_metres, std::nullopt))
            request.points[i].accuracy_metres = radius;
    }
    return request;
}

MatchResult match_or_refuse(const ServedMap& served, const MatchRequest& request) {
    try {
        return served.map().match(request);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::no_road) refuse_point(served, 0, request.points[0].at, request.options, {});
        if (error.code() != ErrorCode::no_route) throw;
        throw Refusal(kNoMatch, "Could not match the trace.",
                      fmt::format("No two coordinates in a row lie by roads for {} that connect in the time between "
                                  "them. Check the profile and timestamps, or allow more with radiuses",
                                  request.options.profile));
    }
}

Response answer(const ServedMap& served, const MatchRequest& request, const RouteStyle& style) {
    const MatchResult result = match_or_refuse(served, request);
    for (const std::size_t point : request.waypoints) {
        if (result.points[point]) continue;
        throw Refusal(kNoMatch, fmt::format("waypoints: coordinate {} could not be matched", point));
    }
    return {match_json(result, style)};
}

/// `from_file` is empty, or has what a file says of each coordinate. The options go over that.
Task plan_match(const Call& call, Query& query, std::span<const TracePoint> from_file) {
    static constexpr auto kGaps = std::to_array<std::string_view>({"split", "ignore"});
    GeneralOptions general = read_general_options(query, call, 2, call.settings.limits.trace_points);
    if (const Rules& rules = general.options.rules; rules.depart || !rules.closed_areas.empty()) {
        throw Refusal(kInvalidValue, fmt::format("{}: matching does not take it; leave it out",
                                                 rules.depart ? "depart" : "avoid_area"));
    }
    const RouteStyle style = read_route_style(query, general);
    MatchRequest request = request_for(general, from_file);
    if (const std::optional<Value> breaks = query.take("breaks")) {
        for (const std::size_t point : breaks->indices(request.points.size())) request.points[point].starts_part = true;
    }
    read_timestamps(query, request.points);
    if (const std::optional<Value> gaps = query.take("gaps")) request.splits_at_gaps = gaps->one_of(kGaps) == 0;
    request.tidy = query.flag("tidy", false);
    request.waypoints = read_waypoints(query, request.points.size());
    request.detail = style.detail();
    query.finish();
    return {general.needs_search || general.snaps_far || request.points.size() > kFewPoints,
            [&served = call.served, asked = std::move(request), style] { return answer(served, asked, style); }};
}

Response match_file(const Call& call) {
    const PostedTrace trace(call);
    Query query({}, trace.url());
    query.take("thin");
    try {
        Response response = plan_match(call, query, trace.file().points).run();
        response.body.insert(1, trace.json_member());
        return response;
    } catch (const Error& error) {
        const std::optional<std::size_t> point = error.point();
        if (!point) throw;
        throw Error(error.code(), fmt::format("{}: {}", trace.file().place_of(*point), error.what()));
    }
}

}  // namespace

Task match_service(const Call& call) {
    if (PostedTrace::is_in(call)) return {true, [call] { return match_file(call); }};
    Query query(call.request, call.rest());
    return plan_match(call, query, {});
}

}  // namespace osmroute::server
