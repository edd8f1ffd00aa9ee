#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "base/text.hpp"
#include "cli/choose_map.hpp"
#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/programs.hpp"
#include "geo/coordinate.hpp"
#include "server/server.hpp"

namespace osmroute {

template <>
struct Words<server::RequestLog> {
    static constexpr auto kAll = std::to_array<std::string_view>({"none", "requests", "urls"});
};

}  // namespace osmroute

namespace osmroute::cli {
namespace {

constexpr const char* kUsage = R"(  osm-serve [MAP]     Default: $OSM_ROUTE_MAP, else the only .roads file here
)";

void add_limits(CommandLine& line, server::Limits& limits) {
    const auto add = [&](const char* name, const char* unit, auto& limit, double least, double most, const char* help) {
        line.number(name, unit, limit, least, most, fmt::format("{} (default: {})", help, limit));
    };
    add("--max-points", "N", limits.points, 2, 10'000, "Points of a route or a trip");
    add("--max-trace-points", "N", limits.trace_points, 2, 1'000'000, "Points of a trace to match");
    add("--max-table-size", "N", limits.table_size, 1, 10'000, "A table may have N x N cells");
    add("--max-url", "BYTES", limits.header_bytes, 1024, 1 << 24, "A URL with its headers");
    add("--max-body", "BYTES", limits.body_bytes, 0, 1 << 30, "The body of a POST");
    add("--max-connections", "N", limits.connections, 1, 1e6, "Open connections");
    add("--max-queue", "N", limits.queue, 0, 1e6, "Costly requests that may wait for a worker");
    line.option(
        "--timeout", "SECONDS",
        fmt::format("For an idle connection, and for a request to arrive (default: {})", limits.timeout.count()),
        [&](const std::string& given) {
            limits.timeout =
                std::chrono::duration<double>(CommandLine::read_number("--timeout", given, 0.1, 86'400, false));
        });
}

}  // namespace

int osm_serve(int argc, const char* const* argv) {
    return run_program("osm-serve", [&] {
        server::Settings settings;
        settings.threads = std::max(1U, std::thread::hardware_concurrency());
        settings.log = [](std::string_view text) { tell(fmt::format("osm-serve: {}\n", printable(text))); };
        bool is_in_place = false;
        CommandLine line("osm-serve",
                         "Serves a map made by osm-prep, with OSRM's HTTP API. Points are longitude first.", kUsage);
        line.text("--host", "ADDRESS", settings.host, "Default: 127.0.0.1, this machine alone; 0.0.0.0 serves anyone");
        line.number("--port", "N", settings.port, 0, 65'535, "0 takes any free port (default: 5000)");
        line.number("--threads", "N", settings.threads, 1, 1024,
                    "Threads for connections, and as many for costly requests (default: one for each core)");
        line.number("--max-snap", "METRES", settings.max_snap_metres, 0, kAnyMetres,
                    "How far a point may move to reach a road, unless radiuses says (default: 2000)");
        line.text("--cors", "ORIGIN", settings.cors,
                  "Whose pages may read the answers: *, one origin or none (default: *)");
        line.choice("--log", settings.request_log, "A line for each request; urls holds coordinates (default: none)");
        line.flag("--mmap", is_in_place, "Use the map in place, not a copy in memory; replace it only by renaming");
        add_limits(line, settings.limits);
        if (!line.parse(argc, argv)) return;

        if (line.words().size() > 1) line.refuse("name one map; it may hold several profiles");
        if (!std::ranges::all_of(settings.cors, [](char c) { return c > ' ' && c <= '~'; })) {
            line.refuse("--cors takes *, none or one origin, such as https://example.org");
        }
        if (settings.cors == "none") settings.cors.clear();
        if (is_in_place) settings.loading = MapFile::Loading::in_place;
        settings.map = find_map(line.words().empty() ? "" : line.words().front(), {}, "with an argument");
        server::serve(settings);
    });
}

}  // namespace osmroute::cli
