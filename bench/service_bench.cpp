// Times each workload through the library, or prints its requests for the other interfaces and the peers.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "cli/console.hpp"
#include "workloads.hpp"

namespace osmroute::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr const char* kUsage = "usage: service-bench MAP PROFILE SEED [print | SECONDS [REQUESTS]] [benchmark options]";

/// A workload stops at the first of these, or when its requests run out.
struct Budget {
    double seconds = std::numeric_limits<double>::infinity();
    std::size_t requests = SIZE_MAX;
};

/// The time is the mean, and the counters' times are in microseconds. The map is opened afresh, so any index that the
/// requests build is in their figures.
void time_requests(benchmark::State& state, const std::filesystem::path& file, const Workload& workload,
                   Budget budget) {
    const Map map(file);
    map.verify_checksums();
    std::vector<double> times;
    double seconds = 0;
    double sum = 0;
    std::size_t unanswered = 0;
    for ([[maybe_unused]] auto once : state) {
        do {
            const Request request = workload.draw(times.size());
            const Clock::time_point start = Clock::now();
            try {
                sum += workload.answer(map, request);
            } catch (const Error& error) {
                if (error.code() != ErrorCode::no_route && error.code() != ErrorCode::no_road) throw;
                ++unanswered;
            }
            seconds += times.emplace_back(std::chrono::duration<double>(Clock::now() - start).count());
        } while (times.size() < std::min(workload.count, budget.requests) && seconds < budget.seconds);
        state.SetIterationTime(seconds / static_cast<double>(times.size()));
    }
    std::ranges::sort(times);
    state.counters["median"] = 1e6 * times[times.size() / 2];
    state.counters["p95"] = 1e6 * times[times.size() * 95 / 100];
    state.counters["requests"] = static_cast<double>(times.size());
    state.counters["unanswered"] = static_cast<double>(unanswered);
    state.counters["weight_sum"] = sum;
}

void run(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc < 4 || argc > 6) throw Error(ErrorCode::bad_request, kUsage);
    const std::filesystem::path file = argv[1];
    const Map map(file);
    const Places places(file, argv[2], std::stoul(argv[3]));
    const std::vector<Workload> workloads = all_workloads(map, argv[2], places);
    if (argc == 5 && std::string_view(argv[4]) == "print") {
        for (const Workload& workload : workloads) {
            for (std::size_t number = 0; number < workload.count; ++number)
                fmt::print("{} {}\n", workload.name, to_json(workload.draw(number)));
        }
        return;
    }
    Budget budget;
    if (argc > 4) budget.seconds = std::stod(argv[4]);
    if (argc > 5) budget.requests = std::stoul(argv[5]);
    for (const Workload& workload : workloads) {
        benchmark::RegisterBenchmark(workload.name.c_str(), time_requests, file, workload, budget)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
    }
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace osmroute::bench

int main(int argc, char** argv) {
    return osmroute::cli::run_program("service-bench", [&] { osmroute::bench::run(argc, argv); });
}
