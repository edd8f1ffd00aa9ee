#pragma once

#include <osmroute/route.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "store/map_file.hpp"

namespace osmroute::server {

struct Limits {
    /// The URL with the other headers.
    std::uint32_t header_bytes = 128 * 1024;
    /// Enough for a GPX file of `trace_points`, with what sports watches add to each.
    std::size_t body_bytes = std::size_t{8} << 20;
    /// Of a route or a trip.
    std::size_t points = 500;
    /// Of a trace to match.
    std::size_t trace_points = 20'000;
    /// A table may have the square of this many cells.
    std::size_t table_size = 1000;
    std::size_t connections = 1000;
    /// Costly requests that may wait for a worker.
    std::size_t queue = 64;
    /// For a connection to be idle, and for a request to arrive.
    std::chrono::duration<double> timeout{60};

    /// One side of a table may be this many times `table_size`.
    static constexpr std::size_t kTableStretch = 20;
    static constexpr std::size_t kNearest = 100;
    static constexpr std::size_t kAlternatives = 3;
    static constexpr std::size_t kAreaPoints = 10'000;
    static constexpr std::size_t kTraceLines = 50'000;
    /// While slow clients hold this much in answers that they have not taken, costly requests are refused.
    static constexpr std::size_t kUnsentBytes = std::size_t{512} << 20;
    /// While other requests hold this much in bodies, a further body is refused.
    static constexpr std::size_t kHeldBodyBytes = std::size_t{256} << 20;

    /// Of a table or a trip under closed areas or a departure, where each pair is a search.
    [[nodiscard]] std::size_t searched_pairs() const { return kTableStretch * table_size; }
};

enum class RequestLog { none, requests, urls };

struct Settings {
    std::filesystem::path map{};
    MapFile::Loading loading = MapFile::Loading::copied;
    std::string host = "127.0.0.1";
    std::uint16_t port = 5000;
    /// As many for connections and small requests, and as many again for costly ones.
    std::size_t threads = 1;
    double max_snap_metres = Options{}.max_snap_metres;
    /// The origin whose pages may read the answers. Empty allows none but the server's own.
    std::string cors = "*";
    Limits limits{};
    RequestLog request_log = RequestLog::none;
    /// Takes one line, from any thread.
    std::function<void(std::string_view)> log{};
};

}  // namespace osmroute::server
