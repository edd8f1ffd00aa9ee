#include "places.hpp"

#include <osmroute/search/astar.hpp>

#include "search/graph_search.hpp"
#include "search/search_graph.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"

namespace osmroute::bench {
namespace {

constexpr std::size_t kPlaces = 200'000;

struct BoundedGraph : SearchGraph<Metric::fastest> {
    void successors(VertexId tail, auto&& visit) const {
        if (goes_on) SearchGraph::successors(tail, visit);
    }

    bool goes_on = true;
};

}  // namespace

struct Places::State {
    State(const std::filesystem::path& file, std::string_view profile, std::uint64_t seed)
        : map(MapFile::open(file)),
          graph(map.profile(profile).graph()),
          samples(sample_streets(graph, kPlaces, seed)) {}

    RoadMap map;
    const TurnGraph& graph;
    std::vector<Sample> samples;
    BoundedGraph bounded{{{graph}}};
    AStar<BoundedGraph> search{bounded};
    std::vector<std::uint32_t> time_at_end = std::vector<std::uint32_t>(graph.vertex_count());
};

Places::Places(const std::filesystem::path& map, std::string_view profile, std::uint64_t seed)
    : state_(std::make_shared<State>(map, profile, seed)) {}

std::vector<Coordinate> Places::group(std::size_t number, std::size_t size) const {
    std::vector<Coordinate> found(size);
    for (std::size_t i = 0; i < size; ++i) found[i] = state_->samples[(number * size + i) % kPlaces].point;
    return found;
}

// Routes are chosen by weight, but the limit is a duration. A search that stopped at that weight would cover other
// roads than the isochrone, so this one carries the duration beside the weight.
std::size_t Places::dijkstra_to_limit(std::size_t place, int minutes) const {
    State& state = *state_;
    const std::int64_t limit = std::int64_t{minutes} * 6000;
    const Terminal<VertexId, std::int64_t> start{state.samples[place].vertex, 0};
    std::size_t reached = 0;
    state.search.explore({&start, 1}, INT64_MAX, [&](const RoadEvent& event) {
        if (event.kind != RoadEvent::Kind::settled) return;
        std::int64_t time = 0;
        if (const auto parent = event.predecessor) {
            const auto arc_weight = static_cast<Weight>(event.cost - state.search.cost_to(*parent));
            time = std::int64_t{state.time_at_end[raw(*parent)]} + state.graph.turn_duration(*parent, arc_weight);
        }
        reached += time <= limit ? 1 : 0;
        time += state.graph.traverses[event.vertex].duration.count;
        state.time_at_end[raw(event.vertex)] = static_cast<std::uint32_t>(time);
        state.bounded.goes_on = time <= limit;
    });
    return reached;
}

}  // namespace osmroute::bench
