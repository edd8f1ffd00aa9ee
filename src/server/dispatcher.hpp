#pragma once

#include <utility>
// Asio 1.74 needs <utility> before it.
#include <boost/asio/thread_pool.hpp>

#include <atomic>
#include <functional>
#include <optional>

#include "server/endpoints.hpp"
#include "server/map_watcher.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {

using Clock = std::chrono::steady_clock;

/// Turns requests into responses: small ones at once, and costly ones on its workers. All threads share it.
class Dispatcher {
  public:
    explicit Dispatcher(const Settings& settings);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Metrics& metrics() { return metrics_; }
    [[nodiscard]] std::shared_ptr<const ServedMap> map() const { return maps_.current(); }

    /// Where the answer to a costly request goes.
    struct Reply {
        /// Is called on a worker's thread.
        std::function<void(Response)> send;
        /// Rises when the client has gone, and ends the work. It must last until `send` is called.
        const std::atomic<bool>* is_abandoned;
    };

    /// The answer to a small request. For a costly one, nothing: it calls `make_reply`, and what that returns gets the
    /// answer later. The request must stay as it is until then.
    std::optional<Response> answer(const Request& request, Clock::time_point start,
                                   const std::function<Reply()>& make_reply);

    /// The answer to a request that could not be read, or to a connection that cannot be served.
    Response refuse(const Request& request, const Refusal& refusal);

    void join_workers() { workers_.join(); }

  private:
    void admit_costly();
    void record(const Request& request, std::size_t endpoint, const Response& response, Clock::time_point start);

    const Settings& settings_;
    std::vector<std::string_view> endpoints_ = endpoint_names();
    Metrics metrics_{endpoints_};
    MapWatcher maps_;
    boost::asio::thread_pool workers_;
};

}  // namespace osmroute::server
