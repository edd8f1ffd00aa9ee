#include <fmt/core.h>

#include "server/general_options.hpp"
#include "server/refusal.hpp"
#include "services/stops.hpp"

namespace osmroute::server {
namespace {

std::size_t read_number(Query& query) {
    const std::optional<Value> value = query.take("number");
    const std::size_t number = value ? value->whole_number() : 1;
    if (number == 0 || number > Limits::kNearest) {
        throw Refusal(number == 0 ? kInvalidOptions : kTooBig,
                      fmt::format("number: it must be from 1 to {}, not {}", Limits::kNearest, number));
    }
    return number;
}

Response answer(const ServedMap& served, const GeneralOptions& asked, std::size_t number) {
    const PointRule rule = rule_for(asked.rules, 0);
    try {
        return {nearest_json(served.map().nearest(asked.points[0], asked.options, number, rule), asked.waypoints)};
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_road) throw;
        refuse_point(served, asked, 0);
    }
}

}  // namespace

Task nearest_service(const Call& call) {
    Query query(call.request, call.rest());
    GeneralOptions general = read_general_options(query, call, 1, 1);
    const std::size_t number = read_number(query);
    query.finish();
    const bool is_costly = general.snaps_far || !general.options.rules.empty();
    return {is_costly,
            [&served = call.served, asked = std::move(general), number] { return answer(served, asked, number); }};
}

}  // namespace osmroute::server
