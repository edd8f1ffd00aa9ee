#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "server/http.hpp"
#include "server/metrics.hpp"
#include "server/served_map.hpp"
#include "server/settings.hpp"

namespace osmroute::server {

/// What an endpoint is given. What it points to outlives the task that the endpoint returns.
struct Call {
    const Request& request;
    const ServedMap& served;
    const Settings& settings;
    const Metrics& metrics;

    /// What follows the first segment of the URL's path, such as `/v1/car/9.1,45.4?number=2`.
    [[nodiscard]] std::string_view rest() const;
};

/// Each reads and checks a request, and throws `Refusal` if it is bad.
Task route_service(const Call& call);
Task match_service(const Call& call);
Task table_service(const Call& call);
Task trip_service(const Call& call);
Task isochrone_service(const Call& call);
Task nearest_service(const Call& call);
Task explain_service(const Call& call);
Task info_endpoint(const Call& call);
Task health_endpoint(const Call& call);
Task metrics_endpoint(const Call& call);
Task page_endpoint(const Call& call);
Task tiles_endpoint(const Call& call);

std::vector<std::string_view> endpoint_names();

/// A position in `endpoint_names()`.
std::size_t endpoint_of(std::string_view target);

/// Hands the call to that endpoint.
Task plan(std::size_t endpoint, const Call& call);

}  // namespace osmroute::server
