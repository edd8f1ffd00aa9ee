// The generic A* against Boost.Graph's on a 1000 x 1000 grid with walls: the same pairs and the same bound.
#include <benchmark/benchmark.h>
#include <osmroute/search/astar.hpp>
#include <osmroute/search/bounds.hpp>

#include <array>
#include <numbers>
#include <random>

#include "boost_astar.hpp"

namespace {

constexpr int kSide = 1000;
constexpr int kQueries = 200;

/// With integer costs it is 4-connected; with real ones, 8-connected.
template <class Number>
struct Grid {
    using Vertex = std::uint32_t;
    using Cost = Number;

    /// Straight walls of up to 60 cells cover about a sixth of it, and a wall runs round the edge.
    Grid() : is_wall(kSide * kSide) {
        std::mt19937 random(1);
        for (int wall = 0; wall < 6000; ++wall) {
            const std::size_t step = random() % 2 == 0 ? 1 : kSide;
            std::size_t cell = random() % is_wall.size();
            for (auto left = random() % 60; left > 0 && cell < is_wall.size(); --left, cell += step) is_wall[cell] = 1;
        }
        for (std::size_t i = 0; i < kSide; ++i) {
            is_wall[i] = is_wall[is_wall.size() - 1 - i] = is_wall[i * kSide] = is_wall[i * kSide + kSide - 1] = 1;
        }
    }

    [[nodiscard]] std::size_t vertex_count() const { return is_wall.size(); }

    void successors(Vertex cell, auto&& visit) const {
        if (is_wall[cell] != 0) return;
        const auto step = [&](int offset, Cost cost) {
            if (is_wall[cell + offset] == 0) visit(cell + offset, cost);
        };
        for (const int offset : {1, -1, kSide, -kSide}) step(offset, 1);
        if constexpr (std::floating_point<Cost>) {
            for (const int offset : {kSide + 1, kSide - 1, 1 - kSide, -1 - kSide}) step(offset, std::numbers::sqrt2);
        }
    }

    static auto bound_to(Vertex target) {
        return [x = static_cast<int>(target % kSide), y = static_cast<int>(target / kSide)](Vertex cell) -> Cost {
            const int dx = static_cast<int>(cell % kSide) - x;
            const int dy = static_cast<int>(cell / kSide) - y;
            return std::floating_point<Cost> ? osmroute::bounds::euclidean(dx, dy)
                                             : osmroute::bounds::manhattan(dx, dy);
        };
    }

    std::vector<std::uint8_t> is_wall;
};

template <class Cost, class Search>
void cross_grid(benchmark::State& state) {
    const Grid<Cost> grid;
    Search search(grid);
    std::mt19937 random(2);
    const auto open_cell = [&] {
        while (true) {
            const auto cell = static_cast<std::uint32_t>(random() % grid.vertex_count());
            if (grid.is_wall[cell] == 0) return cell;
        }
    };
    double sum = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const std::uint32_t source = open_cell();
        const std::uint32_t target = open_cell();
        sum += search.run(source, target, grid.bound_to(target)).value_or(0);
    }
    state.counters["weight_sum"] = std::round(sum);
}

void configure(benchmark::internal::Benchmark* timed) { timed->Iterations(kQueries)->Unit(benchmark::kMicrosecond); }

using osmroute::AStar;
using osmroute::bench::BoostAStar;

BENCHMARK(cross_grid<int, AStar<Grid<int>>>)->Name("astar-4")->Apply(configure);
BENCHMARK(cross_grid<int, BoostAStar<int>>)->Name("boost-astar-4")->Apply(configure);
BENCHMARK(cross_grid<double, AStar<Grid<double>>>)->Name("astar-8")->Apply(configure);
BENCHMARK(cross_grid<double, BoostAStar<double>>)->Name("boost-astar-8")->Apply(configure);

}  // namespace

BENCHMARK_MAIN();
