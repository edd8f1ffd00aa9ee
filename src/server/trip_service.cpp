#include <fmt/core.h>

#include <algorithm>

#include "format/trip_writer.hpp"
#include "server/general_options.hpp"
#include "server/refusal.hpp"
#include "server/rule_options.hpp"
#include "services/stops.hpp"

namespace osmroute::server {
namespace {

/// Beyond these a trip is left to a worker.
constexpr std::size_t kFewStops = 10;

constexpr Code kNoTrips{"NoTrips"};

bool is_fixed(Query& query, std::string_view end, std::string_view word) {
    const std::optional<Value> value = query.take(end);
    return value && value->one_of(std::array<std::string_view, 2>{"any", word}) == 1;
}

Response answer(const ServedMap& served, const TripRequest& request, const RouteStyle& style) {
    try {
        return {trip_json(served.map().trip(request), style)};
    } catch (const Error& error) {
        const std::optional<std::size_t> index = error.point();
        if (!index) throw;
        if (error.code() == ErrorCode::no_route) {
            throw Refusal(kNoTrips, fmt::format("No trip for {} can visit coordinate {} and all the others",
                                                request.options.profile, *index));
        }
        if (error.code() != ErrorCode::no_road) throw;
        refuse_point(served, *index, request.points[*index], request.options, rule_for(request.rules, *index));
    }
}

}  // namespace

Task trip_service(const Call& call) {
    Query query(call.request, call.rest());
    GeneralOptions general =
        read_general_options(query, call, 2, std::min(call.settings.limits.points, TripRequest::kMostStops));
    const RouteStyle style = read_route_style(query, general);
    TripRequest request{.points = std::move(general.points),
                        .options = std::move(general.options),
                        .rules = std::move(general.rules),
                        .round_trip = query.flag("roundtrip", true),
                        .starts_at_first = is_fixed(query, "source", "first"),
                        .ends_at_last = is_fixed(query, "destination", "last"),
                        .detail = style.detail()};
    query.finish();
    check_searched_pairs(request.options.rules, request.points.size() * request.points.size(), call.settings.limits);
    const bool is_costly = general.needs_search || general.snaps_far || request.points.size() > kFewStops;
    return {is_costly,
            [&served = call.served, asked = std::move(request), style] { return answer(served, asked, style); }};
}

}  // namespace osmroute::server
