// Prints pairs of vertices by trip length, as `exponent,source,target`: the target is the 2^exponent-th vertex that
// Dijkstra's algorithm settles from the source. Short trips are cheap to find, so there are more of them.
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <osmroute/search/astar.hpp>

#include <bit>

#include "cli/console.hpp"
#include "search/search_graph.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"

namespace osmroute {
namespace {

void print_pairs(const TurnGraph& graph, std::uint64_t seed, std::size_t settled_per_length) {
    constexpr std::size_t kMostSources = 20'000;
    constexpr std::size_t kSourcesForAllLengths = 50;
    struct Enough {};
    const SearchGraph<Metric::fastest> weighted{{graph}};
    AStar search(weighted);
    std::size_t sources = 0;
    for (const Sample& sample : sample_streets(graph, kMostSources, seed)) {
        const std::size_t limit =
            ++sources <= kSourcesForAllLengths ? SIZE_MAX : std::bit_floor(settled_per_length / sources);
        const Terminal<VertexId, std::int64_t> start{sample.vertex, 0};
        std::size_t settled = 0;
        try {
            search.explore({&start, 1}, kAccessPenalty, [&](const RoadEvent& event) {
                if (event.kind != RoadEvent::Kind::settled || !std::has_single_bit(++settled) || settled < 16) return;
                fmt::print("{},{},{}\n", std::countr_zero(settled), raw(sample.vertex), raw(event.vertex));
                if (settled >= limit) throw Enough();
            });
        } catch (const Enough&) {
            continue;
        }
    }
}

}  // namespace
}  // namespace osmroute

int main(int argc, char** argv) {
    using namespace osmroute;
    return cli::run_program("rank-pairs", [&] {
        if (argc != 5) throw Error(ErrorCode::bad_request, "usage: rank-pairs MAP PROFILE SEED SETTLED_PER_LENGTH");
        print_pairs(RoadMap(MapFile::open(argv[1])).profile(argv[2]).graph(), std::stoul(argv[3]), std::stoul(argv[4]));
    });
}
