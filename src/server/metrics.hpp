#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute::server {

/// What the server counts. Any thread may change it. No label comes from a client, so it never grows.
class Metrics {
  public:
    explicit Metrics(std::vector<std::string_view> endpoints)
        : endpoints_(std::move(endpoints)), series_(endpoints_.size()) {}

    /// `endpoint` is a position in the constructor's list.
    void count(std::size_t endpoint, unsigned status, std::chrono::nanoseconds time);

    /// In Prometheus's text format.
    [[nodiscard]] std::string text() const;

    std::atomic<std::size_t> connections = 0;
    /// Waiting for a worker, or running on one.
    std::atomic<std::size_t> costly_requests = 0;
    std::atomic<std::size_t> body_bytes = 0;
    std::atomic<std::size_t> unsent_bytes = 0;
    std::atomic<std::uint64_t> maps_taken = 0;
    std::atomic<std::uint64_t> maps_refused = 0;
    /// The file on disk is not the one that is served.
    std::atomic<bool> is_map_stale = false;

  private:
    static constexpr std::array kBucketSeconds{25e-6, 1e-4, 25e-5, 1e-3, 5e-3, 0.025, 0.1, 0.5, 2.5, 10.0};
    static constexpr unsigned kStatuses = 600;

    struct Series {
        std::array<std::atomic<std::uint64_t>, kBucketSeconds.size() + 1> buckets{};
        std::atomic<std::int64_t> nanoseconds = 0;
        std::array<std::atomic<std::uint64_t>, kStatuses> by_status{};
    };

    std::vector<std::string_view> endpoints_;
    std::vector<Series> series_;
};

}  // namespace osmroute::server
