#include "server/metrics.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

namespace osmroute::server {
namespace {

std::uint64_t resident_bytes() {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace

void Metrics::count(std::size_t endpoint, unsigned status, std::chrono::nanoseconds time) {
    Series& series = series_[endpoint];
    const auto* bucket = std::ranges::lower_bound(kBucketSeconds, std::chrono::duration<double>(time).count());
    series.buckets[static_cast<std::size_t>(bucket - kBucketSeconds.begin())].fetch_add(1, std::memory_order_relaxed);
    series.nanoseconds.fetch_add(time.count(), std::memory_order_relaxed);
    series.by_status[status % kStatuses].fetch_add(1, std::memory_order_relaxed);
}

std::string Metrics::text() const {
    std::string text;
    const auto out = std::back_inserter(text);
    const auto declare = [&](std::string_view name, std::string_view type, std::string_view help) {
        fmt::format_to(out, "# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
    };
    const auto single = [&](std::string_view name, std::string_view help, auto value) {
        declare(name, name.ends_with("_total") ? "counter" : "gauge", help);
        fmt::format_to(out, "{} {}\n", name, value);
    };

    constexpr std::string_view kRequests = "osmroute_requests_total";
    declare(kRequests, "counter", "Requests answered.");
    for (std::size_t i = 0; i < series_.size(); ++i) {
        for (unsigned status = 0; status < kStatuses; ++status) {
            if (const std::uint64_t count = series_[i].by_status[status]; count > 0 || status == 200) {
                fmt::format_to(out, "{}{{endpoint=\"{}\",status=\"{}\"}} {}\n", kRequests, endpoints_[i], status,
                               count);
            }
        }
    }
    constexpr std::string_view kTimes = "osmroute_request_duration_seconds";
    declare(kTimes, "histogram", "From a request's last byte until its answer is ready.");
    for (std::size_t i = 0; i < series_.size(); ++i) {
        std::uint64_t count = 0;
        for (std::size_t bucket = 0; bucket <= kBucketSeconds.size(); ++bucket) {
            count += series_[i].buckets[bucket];
            const std::string bound = bucket < kBucketSeconds.size() ? fmt::to_string(kBucketSeconds[bucket]) : "+Inf";
            fmt::format_to(out, "{}_bucket{{endpoint=\"{}\",le=\"{}\"}} {}\n", kTimes, endpoints_[i], bound, count);
        }
        fmt::format_to(out, "{0}_sum{{endpoint=\"{1}\"}} {2}\n{0}_count{{endpoint=\"{1}\"}} {3}\n", kTimes,
                       endpoints_[i], static_cast<double>(series_[i].nanoseconds) / 1e9, count);
    }
    single("osmroute_connections", "Open connections.", connections.load());
    single("osmroute_costly_requests", "Requests that wait for a worker or run on one.", costly_requests.load());
    single("osmroute_body_bytes", "Bodies of requests that are not yet answered.", body_bytes.load());
    single("osmroute_unsent_bytes", "Answers that clients have yet to take.", unsent_bytes.load());
    single("osmroute_maps_taken_total", "Replaced maps that were taken up.", maps_taken.load());
    single("osmroute_maps_refused_total", "Replaced maps that were missing or damaged.", maps_refused.load());
    single("osmroute_map_stale", "1 while the map on disk is one that was refused.", is_map_stale ? 1 : 0);
    single("process_resident_memory_bytes", "Memory in use.", resident_bytes());
    single("process_cpu_seconds_total", "Processor time used.", static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    return text;
}

}  // namespace osmroute::server
