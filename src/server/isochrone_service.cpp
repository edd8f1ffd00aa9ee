#include <fmt/core.h>

#include "format/geojson.hpp"
#include "server/general_options.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

void read_limits(Query& query, IsochroneRequest& request) {
    const std::optional<Value> minutes = query.take("minutes");
    const std::optional<Value> kilometres = query.take("kilometres");
    if (minutes.has_value() == kilometres.has_value()) {
        throw Refusal(kInvalidOptions, "minutes, kilometres: give one of the two, such as minutes=5,10");
    }
    request.unit = minutes ? IsochroneRequest::Unit::minutes : IsochroneRequest::Unit::kilometres;
    (minutes ? minutes : kilometres)->for_each(",;", [&](const Value& limit) {
        request.limits.push_back(limit.positive_number());
    });
}

Response answer(const ServedMap& served, const GeneralOptions& general, const IsochroneRequest& request) {
    try {
        std::string body = isochrone_geojson(served.map().isochrone(request));
        body.insert(1, R"("code":"Ok",)");
        return {std::move(body)};
    } catch (const Error& error) {
        if (error.code() == ErrorCode::no_road) refuse_point(served, general, 0);
        if (error.code() != ErrorCode::bad_request) throw;
        throw Refusal(kInvalidValue, fmt::format("{}: {}", word_for(request.unit), error.what()));
    }
}

}  // namespace

Task isochrone_service(const Call& call) {
    Query query(call.request, call.rest());
    GeneralOptions general = read_general_options(query, call, 1, 1);
    IsochroneRequest request{
        .point = general.points[0], .with_streets = query.flag("streets", false), .options = general.options};
    request.options.max_snap_metres = only_radius(general, 0, "an isochrone");
    read_limits(query, request);
    static constexpr auto kDirections = std::to_array<std::string_view>({"from", "to"});
    if (const auto direction = query.take("direction")) request.towards_point = direction->one_of(kDirections) == 1;
    query.finish();
    if (request.options.rules.depart && (request.towards_point || request.unit != IsochroneRequest::Unit::minutes)) {
        throw Refusal(kInvalidValue, "depart: it needs the time at each road, so use minutes and direction=from");
    }
    return {true, [&served = call.served, given = std::move(general), asked = std::move(request)] {
                return answer(served, given, asked);
            }};
}

}  // namespace osmroute::server
