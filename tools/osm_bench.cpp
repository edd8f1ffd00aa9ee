#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <osmroute/map.hpp>

#include <thread>

#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "services/route.hpp"
#include "services/sample.hpp"

namespace osmroute {
namespace {

constexpr std::size_t kPairs = 100'000;

/// Runs `query(from, to)`, which returns the vertices that it settled, on each pair in turn.
void time_queries(benchmark::State& state, const std::vector<Sample>& samples, const auto& query) {
    std::size_t pair =
        static_cast<std::size_t>(state.thread_index()) * kPairs / static_cast<std::size_t>(state.threads());
    std::uint64_t settled = 0;
    for ([[maybe_unused]] auto iteration : state) {
        settled += query(samples[2 * pair], samples[2 * pair + 1]);
        if (++pair == kPairs) pair = 0;
    }
    state.counters["queries"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
    state.counters["settled"] = {static_cast<double>(settled), benchmark::Counter::kAvgIterations};
}

void time_finder(benchmark::State& state, PathFinder& finder, const std::vector<Sample>& samples) {
    time_queries(state, samples, [&](const Sample& from, const Sample& to) {
        const std::uint64_t before = finder.settled();
        benchmark::DoNotOptimize(finder.weigh({{from.vertex}}, {{to.vertex}}));
        return finder.settled() - before;
    });
}

void time_search(benchmark::State& state, const ProfileMap& map, const std::vector<Sample>& samples,
                 Algorithm algorithm) {
    if (algorithm == Algorithm::index) return time_finder(state, *map.borrow_index_search(), samples);
    time_finder(state, *map.borrow_search(Metric::fastest, algorithm), samples);
}

void time_route(benchmark::State& state, const RoadMap& map, const std::vector<Sample>& samples, Algorithm algorithm) {
    RouteRequest request{.options = {.algorithm = algorithm}};
    time_queries(state, samples, [&](const Sample& from, const Sample& to) {
        request.points = {from.point, to.point};
        return find_route(map, request).settled;
    });
}

void print_help() {
    cli::print(
        "Measures queries per second on a map made by osm-prep.\n\nUsage:\n  osm-bench [MAP] [--version] "
        "[options]\n\n");
    benchmark::PrintDefaultHelp();
}

void run(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, print_help);
    const std::string_view word = argc > 1 ? argv[argc - 1] : "";
    if (word == "--version") return cli::print(fmt::format("osm-bench {}\n", version()));
    if (argc > 2 || word.starts_with('-')) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("'{}' is neither the one map nor an option (see osm-bench --help)", word));
    }
    const RoadMap map(MapFile::open(cli::choose_map_argument(std::string(word))));
    map.file().verify_checksums();
    const ProfileMap& profile = map.profile("");
    const std::vector<Sample> samples = sample_streets(profile.graph(), 2 * kPairs, 1);
    benchmark::AddCustomContext("profile", std::string(profile.name()));

    const auto add = [&](const char* name, const auto& time, const auto& subject, Algorithm algorithm) {
        const auto timed = [&, algorithm](benchmark::State& state) { time(state, subject, samples, algorithm); };
        return benchmark::RegisterBenchmark(name, timed)->Unit(benchmark::kMicrosecond);
    };
    const bool has_index = profile.index() != nullptr;
    add("search/dijkstra", time_search, profile, Algorithm::dijkstra);
    add("search/astar", time_search, profile, Algorithm::astar);
    if (has_index) add("search/index", time_search, profile, Algorithm::index);
    add("route/astar", time_route, map, Algorithm::astar);
    if (has_index) add("route/index", time_route, map, Algorithm::index);
    if (const auto cores = static_cast<int>(std::thread::hardware_concurrency()); has_index && cores > 1) {
        add("all-cores/index", time_search, profile, Algorithm::index)->Threads(cores)->UseRealTime();
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}

}  // namespace
}  // namespace osmroute

int main(int argc, char** argv) {
    return osmroute::cli::run_program("osm-bench", [&] { osmroute::run(argc, argv); });
}
