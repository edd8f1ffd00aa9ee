#include "server/endpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

Task other_endpoint(const Call& call);

struct Endpoint {
    /// The first segment of the path, and the label in metrics and logs.
    std::string_view name;
    Task (*plan)(const Call&);
    /// It has OSRM's form of URL, and takes a POST too.
    bool is_service = false;
};

/// The last takes whatever no other does.
constexpr auto kEndpoints = std::to_array<Endpoint>({
    {"route", route_service, true},
    {"table", table_service, true},
    {"trip", trip_service, true},
    {"nearest", nearest_service, true},
    {"match", match_service, true},
    {"isochrone", isochrone_service, true},
    {"explain", explain_service, true},
    {"info", info_endpoint},
    {"health", health_endpoint},
    {"metrics", metrics_endpoint},
    {"page", page_endpoint},
    {"tiles", tiles_endpoint},
    {"other", other_endpoint},
});

std::string_view first_segment(std::string_view target) {
    if (!target.starts_with('/')) return {};
    return {target.begin() + 1,
            std::find_if(target.begin() + 1, target.end(), [](char c) { return c == '/' || c == '?'; })};
}

Task other_endpoint(const Call& call) {
    if (call.request.target == "/" || call.request.target.starts_with("/?")) return page_endpoint(call);
    std::vector<std::string_view> services;
    for (const Endpoint& endpoint : kEndpoints) {
        if (endpoint.is_service) services.push_back(endpoint.name);
    }
    throw Refusal(
        call.rest().starts_with("/v") ? kInvalidService : kNotFound,
        fmt::format("There is no service {}; the URL is /{{service}}/v1/{{profile}}/{{coordinates}}, with one of {}",
                    cited(first_segment(call.request.target)), fmt::join(services, ", ")));
}

}  // namespace

std::string_view Call::rest() const {
    return std::string_view(request.target).substr(1 + first_segment(request.target).size());
}

std::vector<std::string_view> endpoint_names() {
    std::vector<std::string_view> names(kEndpoints.size());
    std::ranges::transform(kEndpoints, names.begin(), &Endpoint::name);
    return names;
}

std::size_t endpoint_of(std::string_view target) {
    const auto* found =
        std::ranges::find(kEndpoints.begin(), kEndpoints.end() - 1, first_segment(target), &Endpoint::name);
    return static_cast<std::size_t>(found - kEndpoints.begin());
}

Task plan(std::size_t endpoint, const Call& call) {
    const Method method = call.request.method;
    if (method == Method::options) {
        return ready({.headers = "Access-Control-Allow-Methods: GET, HEAD, POST\r\n"
                                 "Access-Control-Allow-Headers: Content-Type, X-Requested-With\r\n"
                                 "Access-Control-Max-Age: 86400\r\n"});
    }
    const bool may_post = kEndpoints[endpoint].is_service || call.rest().starts_with("/v");
    if (method == Method::other || (method == Method::post && !may_post)) {
        throw Refusal(kWrongMethod, "Use GET, or for a service POST with a JSON body");
    }
    return kEndpoints[endpoint].plan(call);
}

}  // namespace osmroute::server
