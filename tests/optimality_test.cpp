#include <gtest/gtest.h>

#include "geo/point.hpp"
#include "services/road_map.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"
#include "support/textbook.hpp"

namespace osmroute::test {
namespace {

void expect_textbook_weights(const ProfileMap& map, Metric metric, int target_count, Dice& dice) {
    const TurnGraph& graph = map.graph();
    const auto any_vertex = [&] { return static_cast<VertexId>(dice.below(static_cast<int>(graph.vertex_count()))); };
    const VertexId source = any_vertex();
    const Weights expected = textbook_dijkstra(graph, metric, source);
    const auto dijkstra = map.borrow_search(metric, Algorithm::dijkstra);
    const auto astar = map.borrow_search(metric, Algorithm::astar);
    for (int i = 0; i < target_count; ++i) {
        const VertexId target = any_vertex();
        SCOPED_TRACE(testing::Message() << map.name() << " from vertex " << raw(source) << " to " << raw(target));
        ASSERT_EQ(dijkstra->weigh({{source}}, {{target}}), expected[target]);
        for (const Heuristic heuristic : kHeuristics) {
            astar->heuristic = heuristic;
            ASSERT_EQ(astar->weigh({{source}}, {{target}}), expected[target]) << "heuristic " << raw(heuristic);
        }
    }
}

void expect_textbook_weights(const std::filesystem::path& map_file, int source_count, int target_count) {
    const RoadMap map(MapFile::open(map_file));
    Dice dice(1);
    for (const ProfileMap& profile : map.profiles()) {
        for (int i = 0; i < source_count; ++i) {
            expect_textbook_weights(profile, Metric::fastest, target_count, dice);
            expect_textbook_weights(profile, Metric::shortest, target_count, dice);
        }
    }
}

/// The parts of a route must add up, and its line must run from waypoint to waypoint and be as long as it says.
void expect_coherent(const RouteResult& result) {
    const Route& route = result.routes.front();
    double seconds = 0;
    for (std::size_t i = 0; i < route.legs.size(); ++i) {
        const Leg& leg = route.legs[i];
        EXPECT_EQ(leg.geometry.front(), result.waypoints[i].location);
        EXPECT_EQ(leg.geometry.back(), result.waypoints[i + 1].location);
        std::vector<Point> line(leg.geometry.size());
        std::ranges::transform(leg.geometry, line.begin(), to_point);
        EXPECT_NEAR(metres_along(line), leg.cost.metres, 0.03 * static_cast<double>(line.size()));
        for (const Step& step : leg.steps) seconds += step.cost.seconds;
    }
    EXPECT_NEAR(seconds, route.cost.seconds, 1e-6);
}

// The equator, the far north, and both sides of the antimeridian each strain the bounds in their own way.
constexpr std::array<Coordinate, 4> kOrigins{{{48, 11}, {-0.003, -0.003}, {82, -60}, {-17, 179.996}}};

TEST(Optimality, EverySearchEqualsTheTextbookOnRandomMaps) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        const TestMap map(random_map({.seed = seed, .origin = kOrigins[seed % kOrigins.size()]}));
        expect_textbook_weights(map.map_file(), 4, 8);
    }
}

TEST(Optimality, RoutesBetweenAnyPointsAgreeAndAreCoherent) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const OsmData data = random_map({seed, seed % 6 == 0 ? 20 : 6, kOrigins[seed % kOrigins.size()]});
        const TestMap map(data);
        const Extent box = map.map().info().extent;
        Dice dice(seed);
        for (int trip = 0; trip < 150; ++trip) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
            RouteRequest request{.options = {dice.pick(kProfiles), dice.chance(0.5)}};
            request.options.heuristic = dice.pick(kHeuristics);
            request.points.resize(2 + dice.below(3));
            for (Coordinate& point : request.points)
                point = dice.chance(0.3) ? dice.pick(data.nodes).at : dice.point_in(box);
            if (const std::optional<RouteResult> result = route_by_all(map.map(), request)) expect_coherent(*result);
            if (HasFailure()) return;
        }
    }
}

class RealOptimality : public RealMapTest {};

TEST_P(RealOptimality, EverySearchEqualsTheTextbook) {
    Map(prepared(GetParam())).verify();
    expect_textbook_weights(prepared(GetParam()), 1, 3);
}

INSTANTIATE_TEST_SUITE_P(Real, RealOptimality, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
