// Times each search on the same pairs of vertices, which it reads as `source target` lines from standard input. The
// sum of the weights shows that all of them, and any peer given those pairs, solved the same problem.
#include <benchmark/benchmark.h>
#include <osmroute/error.hpp>

#include <iostream>

#include "boost_astar.hpp"
#include "cli/console.hpp"
#include "search/road_bound.hpp"
#include "search/search_graph.hpp"
#include "services/road_map.hpp"

namespace osmroute {
namespace {

using Pairs = std::vector<std::pair<VertexId, VertexId>>;

/// `make` returns the query, so that only the benchmarks that run are set up.
void add(const std::string& name, const Pairs& pairs, const auto& make) {
    const auto run = [&pairs, make](benchmark::State& state) {
        auto query = make(state);
        auto pair = pairs.begin();
        std::int64_t sum = 0;
        for ([[maybe_unused]] auto iteration : state) {
            sum += query(pair->first, pair->second);
            ++pair;
        }
        state.counters["weight_sum"] = static_cast<double>(sum);
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(std::ssize(pairs))->Unit(benchmark::kMicrosecond);
}

void add_graph_search(const std::string& name, const ProfileMap& map, const Pairs& pairs, Algorithm algorithm,
                      Heuristic heuristic = Heuristic::great_circle) {
    add(name, pairs, [&map, algorithm, heuristic](benchmark::State& state) {
        auto search = map.borrow_search(Metric::fastest, algorithm);
        search->heuristic = heuristic;
        benchmark::Counter& settled = state.counters["settled"] = {0, benchmark::Counter::kAvgIterations};
        return [search = std::move(search), &settled](VertexId source, VertexId target) {
            const std::uint64_t before = search->settled();
            const std::int64_t weight = search->weigh({{source}}, {{target}}).value_or(0);
            settled.value += static_cast<double>(search->settled() - before);
            return weight;
        };
    });
}

void run(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 3) throw Error(ErrorCode::bad_request, "usage: search-bench MAP PROFILE [benchmark options] < PAIRS");
    const RoadMap road_map(MapFile::open(argv[1]));
    road_map.file().verify_checksums();
    const ProfileMap& map = road_map.profile(argv[2]);
    Pairs pairs;
    for (std::uint32_t source = 0, target = 0; std::cin >> source >> target;)
        pairs.emplace_back(VertexId{source}, VertexId{target});

    add_graph_search("dijkstra", map, pairs, Algorithm::dijkstra);
    add_graph_search("astar", map, pairs, Algorithm::astar);
    add_graph_search("astar-euclidean", map, pairs, Algorithm::astar, Heuristic::euclidean);
    add_graph_search("astar-manhattan", map, pairs, Algorithm::astar, Heuristic::manhattan);
    add_graph_search("astar-diagonal", map, pairs, Algorithm::astar, Heuristic::diagonal);
    add("index", pairs, [&](benchmark::State& /*state*/) {
        return [search = map.borrow_index_search()](VertexId source, VertexId target) {
            return search->weigh({{source}}, {{target}}).value_or(0);
        };
    });
    add("index-path", pairs, [&](benchmark::State& /*state*/) {
        return [search = map.borrow_index_search()](VertexId source, VertexId target) {
            return std::ssize(search->find({{source}}, {{target}}));
        };
    });
    add("boost-astar", pairs, [&](benchmark::State& /*state*/) {
        return [&, search = bench::BoostAStar<std::uint32_t>(SearchGraph<Metric::fastest>{{map.graph()}})](
                   VertexId source, VertexId target) mutable {
            const RoadBound<false> bound(map.graph(), Metric::fastest, Heuristic::great_circle, target);
            const auto for_boost = [&](std::uint32_t vertex) {
                return static_cast<std::uint32_t>(bound(VertexId{vertex}));
            };
            return search.run(raw(source), raw(target), for_boost).value_or(0);
        };
    });
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace osmroute

int main(int argc, char** argv) {
    return osmroute::cli::run_program("search-bench", [&] { osmroute::run(argc, argv); });
}
