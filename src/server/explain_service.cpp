#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "format/explanation.hpp"
#include "server/general_options.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

/// Files from an editor have negative ids.
std::int64_t read_way(const Value& value) {
    std::int64_t id = 0;
    const auto [end, error] = std::from_chars(value.text.begin(), value.text.end(), id);
    if (error != std::errc() || end != value.text.end()) value.refuse("the id of an OSM way");
    return id;
}

Response answer(const ServedMap& served, const ExplainRequest& request) {
    try {
        return {explanation_json(served.map().explain(request))};
    } catch (const Error& error) {
        if (const std::optional<std::size_t> index = error.point(); index && error.code() == ErrorCode::no_road) {
            refuse_point(served, *index, *index == 0 ? request.from : request.to, request.options, {});
        }
        // All else was checked as it was read.
        if (error.code() != ErrorCode::bad_request || !request.way) throw;
        throw Refusal(kInvalidValue, fmt::format("way: {}", error.what()));
    }
}

}  // namespace

Task explain_service(const Call& call) {
    Query query(call.request, call.rest());
    GeneralOptions general = read_general_options(query, call, 2, 2);
    const auto radius_of = [&](std::size_t index) { return only_radius(general, index, "an explanation"); };
    general.options.max_snap_metres = std::max(radius_of(0), radius_of(1));
    ExplainRequest request{.from = general.points[0], .to = general.points[1], .options = std::move(general.options)};
    if (const std::optional<Value> way = query.take("way")) request.way = read_way(*way);
    query.finish();
    return {true, [&served = call.served, asked = std::move(request)] { return answer(served, asked); }};
}

}  // namespace osmroute::server
