// Times the library's bulk and per-request features on seeded random points, with their output where users get one.
#include <benchmark/benchmark.h>
#include <osmroute/error.hpp>
#include <osmroute/search/astar.hpp>

#include <algorithm>
#include <chrono>

#include "cli/console.hpp"
#include "format/table_writer.hpp"
#include "search/search_graph.hpp"
#include "services/isochrone.hpp"
#include "services/route.hpp"
#include "services/sample.hpp"
#include "services/table.hpp"

namespace osmroute {
namespace {

using Clock = std::chrono::steady_clock;

struct Subject {
    std::filesystem::path file;
    std::shared_ptr<const RoadMap> map;
    Options options;
    std::vector<Sample> samples;

    [[nodiscard]] std::vector<Coordinate> points(std::size_t first, std::size_t count) const {
        std::vector<Coordinate> found(count);
        for (std::size_t i = 0; i < count; ++i) found[i] = samples[(first + i) % samples.size()].point;
        return found;
    }
};

/// Reports the median and the 95th percentile of `query(number)`, in microseconds. `prepare(number)` is not timed.
void time_each(benchmark::State& state, const auto& prepare, const auto& query) {
    std::vector<double> times;
    for ([[maybe_unused]] auto iteration : state) {
        const auto prepared = prepare(times.size());
        const Clock::time_point start = Clock::now();
        query(prepared);
        times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
        state.SetIterationTime(times.back() / 1e6);
    }
    std::ranges::sort(times);
    state.counters["median"] = times[times.size() / 2];
    state.counters["p95"] = times[times.size() * 95 / 100];
}

void add(const std::string& name, int iterations, const auto& run) {
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->Iterations(iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
}

void add_table(const Subject& subject, std::size_t sources, std::size_t targets) {
    add("table-" + std::to_string(sources) + "x" + std::to_string(targets), 15, [=, &subject](benchmark::State& state) {
        const auto request = [&](std::size_t number) {
            const std::size_t first = number * (sources + targets);
            return TableRequest{subject.points(first, sources),
                                subject.points(first + (sources == targets ? 0 : sources), targets), subject.options};
        };
        time_each(state, request, [&](const TableRequest& asked) {
            const auto discard = [](std::string_view text, double /*done*/) { benchmark::DoNotOptimize(text.data()); };
            write_table_json(Table(std::make_shared<const TableRows>(subject.map, asked)), {discard});
        });
    });
}

void add_isochrones(const Subject& subject) {
    constexpr int kMinutes = 30;
    const auto sample = [&subject](std::size_t number) { return subject.samples[number]; };
    add("isochrone", 200, [=, &subject](benchmark::State& state) {
        time_each(state, sample, [&](const Sample& from) {
            benchmark::DoNotOptimize(
                find_isochrone(*subject.map, {.point = from.point, .limits = {kMinutes}, .options = subject.options}));
        });
    });
    add("dijkstra-to-limit", 200, [=, &subject](benchmark::State& state) {
        const SearchGraph<Metric::fastest> graph{{subject.map->profile(subject.options.profile).graph()}};
        AStar search(graph);
        time_each(state, sample, [&](const Sample& from) {
            const Terminal<VertexId, std::int64_t> start{from.vertex, 0};
            search.explore({&start, 1}, kMinutes * 6000, NoObserver{});
        });
    });
}

/// A square of 2 km over the middle of the best path, unless that would hold an end.
void close_middle(const RoadMap& map, RouteRequest& request) {
    const std::vector<Coordinate> line = find_route(map, request).routes.front().legs.front().geometry;
    const Coordinate middle = line[line.size() / 2];
    const double lat = 1000 / kMetresPerDegree;
    const double lon = lat / std::cos(middle.lat * kRadiansPerDegree);
    const Extent box{middle.lat - lat, middle.lon - lon, middle.lat + lat, middle.lon + lon};
    if (box.contains(request.points.front()) || box.contains(request.points.back())) return;
    request.options.rules.closed_areas = {{{{box.south, box.west},
                                            {box.south, box.east},
                                            {box.north, box.east},
                                            {box.north, box.west},
                                            {box.south, box.west}}}};
}

/// Each run opens the map afresh, so the time of any index that it builds is in its figures.
void add_rules(const Subject& subject, const std::string& name, const Rules& rules) {
    for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar}) {
        add(name + (algorithm == Algorithm::astar ? "-astar" : ""), 200, [=, &subject](benchmark::State& state) {
            const RoadMap map(MapFile::open(subject.file));
            map.file().verify_checksums();
            const auto request = [&](std::size_t number) {
                RouteRequest made{subject.points(2 * number, 2), subject.options};
                made.detail.steps = false;
                made.options.rules = rules;
                if (rules.empty()) close_middle(map, made);
                made.options.algorithm = algorithm;
                return made;
            };
            double weights = 0;
            time_each(state, request, [&](const RouteRequest& asked) {
                try {
                    weights += find_route(map, asked).routes.front().cost.weight;
                } catch (const Error& error) {
                    if (error.code() != ErrorCode::no_route && error.code() != ErrorCode::no_road) throw;
                }
            });
            state.counters["weight_sum"] = weights;
        });
    }
}

void run(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 4) throw Error(ErrorCode::bad_request, "usage: service-bench MAP PROFILE SEED [benchmark options]");
    Subject subject{argv[1], std::make_shared<const RoadMap>(MapFile::open(argv[1])), {argv[2]}, {}};
    subject.map->file().verify_checksums();
    subject.samples = sample_streets(subject.map->profile(argv[2]).graph(), 200'000, std::stoul(argv[3]));
    for (const auto& size : {std::array<std::size_t, 2>{200, 200}, {1000, 1000}, {1, 10'000}, {10'000, 1}})
        add_table(subject, size[0], size[1]);
    add_isochrones(subject);
    add("plain-astar", 200, [&subject](benchmark::State& state) {
        const auto request = [&](std::size_t number) {
            RouteRequest made{subject.points(2 * number, 2), subject.options};
            made.options.algorithm = Algorithm::astar;
            return made;
        };
        time_each(state, request, [&](const RouteRequest& asked) { find_route(*subject.map, asked); });
    });
    add_rules(subject, "rule-area", {});
    add_rules(subject, "rule-lorry", {.height = 4, .width = 2.55, .length = 16.5, .weight = 40});
    add_rules(subject, "rule-motorway", {{RoadKind::motorway}});
    add_rules(subject, "rule-toll", {{RoadKind::toll}});
    add_rules(subject, "rule-ferry", {{RoadKind::ferry}});
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace osmroute

int main(int argc, char** argv) {
    return osmroute::cli::run_program("service-bench", [&] { osmroute::run(argc, argv); });
}
