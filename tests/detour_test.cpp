#include <gtest/gtest.h>

#include "search/wavefront.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"
#include "support/dice.hpp"
#include "support/prepared_again.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/rules.hpp"
#include "support/textbook.hpp"

namespace osmroute::test {
namespace {

std::optional<Route> route_or_none(const Map& map, const RouteRequest& request) {
    try {
        return map.route(request).routes.front();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_route && error.code() != ErrorCode::no_road) throw;
        return std::nullopt;
    }
}

std::optional<std::array<double, 3>> numbers_of(const std::optional<Route>& route) {
    if (!route) return std::nullopt;
    return std::array{route->cost.weight, route->cost.metres, route->cost.seconds};
}

/// Closes a square somewhere on the best path of each pair. Returns how many routes then took another way.
int expect_detours_of_dijkstra(const Map& map, const Options& options, std::span<const Coordinate> points,
                               double widest_metres) {
    Dice dice(1);
    int detours = 0;
    for (std::size_t i = 1; i < points.size(); i += 2) {
        RouteRequest request{{points[i - 1], points[i]}, options};
        const std::optional<Route> usual = route_or_none(map, request);
        if (!usual) continue;
        request.options.rules.closed_areas = {
            {square(dice.pick(usual->legs.front().geometry), dice.between(2, widest_metres / 2))}};
        const std::optional<Route> found = route_or_none(map, request);
        request.options.algorithm = Algorithm::dijkstra;
        EXPECT_EQ(numbers_of(found), numbers_of(route_or_none(map, request))) << options.profile << ", point " << i;
        detours += found && found->cost.weight > usual->cost.weight ? 1 : 0;
    }
    return detours;
}

// With more labels the cells are smaller, and more of them are skipped.
void expect_detours_under_every_budget(const OsmData& data) {
    const TestMap source(data);
    Dice dice(2);
    std::vector<Coordinate> points(80);
    for (Coordinate& point : points) point = dice.point_in(source.map().info().extent);
    for (const std::uint64_t budget : {0ULL, 100'000ULL, 1ULL << 40}) {
        SCOPED_TRACE(testing::Message() << "budget " << budget);
        const Map map(prepared_again(source, {.label_bytes = budget}));
        for (const Options& options : {under({}), under({}, "foot"), under({.avoid = {RoadKind::ferry}, .weight = 9})})
            EXPECT_GT(expect_detours_of_dijkstra(map, options, points, 300), 3);
    }
}

TEST(Detours, EqualDijkstrasOnRandomMaps) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        expect_detours_under_every_budget(random_map({.seed = seed, .side = 24}));
    }
}

TEST(Detours, BreakTiesAsDijkstraDoes) { expect_detours_under_every_budget(grid_map(30, 3)); }

class RealDetours : public RealMapTest {};

TEST_P(RealDetours, EqualDijkstras) {
    const RoadMap roads(MapFile::open(prepared(GetParam())));
    const Map map(prepared(GetParam()));
    int detours = 0;
    for (const char* profile : {"car", "bike"}) {
        std::vector<Coordinate> points;
        for (const Sample& sample : sample_streets(roads.profile(profile).graph(), 50, 3))
            points.push_back(sample.point);
        detours += expect_detours_of_dijkstra(map, {profile}, points, 500);
    }
    EXPECT_GT(detours, 0);
}

INSTANTIATE_TEST_SUITE_P(Real, RealDetours, testing::ValuesIn(real_extracts()), extract_name);

TEST(Wavefront, EndsWithDijkstrasWeightsWhateverItsBands) {
    const TestMap town(random_map({.side = 20}));
    const RoadMap map(MapFile::open(town.map_file()));
    const TurnGraph& graph = map.profile("car").graph();
    const SearchGraph<Metric::fastest> open{{graph}};
    Wavefront wave(graph.vertex_count());
    Dice dice(1);
    for (const int width_bits : {0, 4, 9, 14, 30, 9}) {
        const auto source = static_cast<VertexId>(dice.below(static_cast<int>(graph.vertex_count())));
        wave.reset(width_bits);
        wave.offer(source, 0, 0);
        const auto visit = [&](VertexId tail, std::int64_t weight, std::uint32_t turns) {
            open.successors(tail,
                            [&](VertexId head, std::int64_t step) { wave.offer(head, weight + step, turns + 1); });
        };
        wave.run(graph, SearchDirection::forward, visit, [] {});
        Weights found(graph.vertex_count());
        for (const VertexId vertex : found.ids()) {
            if (wave.value_at(vertex) != Wavefront::kNoValue) found[vertex] = wave.weight_at(vertex);
        }
        EXPECT_TRUE(found == textbook_dijkstra(graph, Metric::fastest, source)) << width_bits << " bits";
    }
}

}  // namespace
}  // namespace osmroute::test
