#include <gtest/gtest.h>

#include <set>

#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

/// The count, once every search has given the same, with as many different routes of the best weight as fit the limit.
std::optional<std::uint64_t> count_ties(const Map& map, RouteRequest request) {
    constexpr std::size_t kLimit = 25;
    request.tied_routes = kLimit;
    request.options.algorithm = Algorithm::dijkstra;
    const std::optional<std::uint64_t> count = map.route(request).ties.value().count;
    request.options.algorithm = Algorithm::astar;
    for (const Heuristic heuristic : kHeuristics) {
        request.options.heuristic = heuristic;
        const RouteResult result = map.route(request);
        EXPECT_EQ(result.ties.value().count, count);
        std::set<std::vector<std::int64_t>> different;
        for (const Route& route : result.routes) {
            EXPECT_EQ(route.cost.weight, result.routes.front().cost.weight);
            std::vector<std::int64_t> ids;
            for (const Leg& leg : route.legs) {
                ids.insert(ids.end(), leg.nodes.begin(), leg.nodes.end());
                ids.insert(ids.end(), leg.ways.begin(), leg.ways.end());
            }
            different.insert(ids);
        }
        EXPECT_EQ(different.size(), result.routes.size());
        EXPECT_EQ(different.size(), std::min<std::uint64_t>(count.value_or(kLimit), kLimit));
    }
    return count;
}

class Grid : public testing::Test {
  protected:
    std::optional<std::uint64_t> shortest(std::vector<Coordinate> points, const char* profile = "car") const {
        return count_ties(grid.map(), {std::move(points), {.profile = profile, .shortest = true}});
    }

    TestMap grid{grid_map(40, 40)};
};

TEST_F(Grid, TiesAreBinomialCoefficients) {
    for (const char* profile : kProfiles) {
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(5, 0)}, profile), 1U);
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(1, 1)}, profile), 2U);
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(2, 2)}, profile), 6U);
        EXPECT_EQ(shortest({grid_point(7, 2), grid_point(3, 5)}, profile), 35U);
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(10, 10)}, profile), 184'756U);
    }
}

TEST_F(Grid, PointsInsideBlocksCountEachRouteOnce) {
    EXPECT_EQ(shortest({grid_point(0.5, 0), grid_point(3, 2.5)}), 6U);
    EXPECT_EQ(shortest({grid_point(2.4, 2), grid_point(2.6, 3)}), 2U);
    EXPECT_EQ(shortest({grid_point(2.2, 2), grid_point(2.7, 2)}), 1U);
    EXPECT_EQ(shortest({grid_point(2.5, 2), grid_point(2.5, 2)}), 1U);
}

TEST_F(Grid, ViaPointsMultiplyTheCounts) {
    for (const char* profile : kProfiles) {
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(2, 2), grid_point(3, 4)}, profile), 6U * 3);
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(2.5, 2), grid_point(4, 3)}, profile), 6U * 2);
        EXPECT_EQ(shortest({grid_point(0, 0), grid_point(1, 1), grid_point(1, 1), grid_point(2, 2)}, profile), 2U * 2);
    }
    // There and back: a driver may not return by the street that they came by.
    EXPECT_EQ(shortest({grid_point(0, 0), grid_point(1, 1), grid_point(0, 0)}, "foot"), 4U);
    EXPECT_EQ(shortest({grid_point(0, 0), grid_point(1, 1), grid_point(0, 0)}, "car"), 2U);
}

TEST_F(Grid, ACountBeyond64BitsIsReportedAsSuch) {
    EXPECT_EQ(shortest({grid_point(0, 0), grid_point(33, 33)}), 7'219'428'434'016'265'740U);
    EXPECT_EQ(shortest({grid_point(0, 0), grid_point(34, 34)}), std::nullopt);
}

TEST_F(Grid, TurnCostsLeaveOneFastestRoute) {
    EXPECT_EQ(count_ties(grid.map(), {{grid_point(1, 1), grid_point(5, 5)}}), 1U);
    EXPECT_EQ(count_ties(grid.map(), {{grid_point(1, 1), grid_point(5, 5)}, {"foot"}}), 70U);
}

TEST(TiedRoutes, ARestrictionTakesAwayOnlyTheRoutesThatBreakIt) {
    const Sketch grid(R"(
        a - b - c

        d - e - f

        g - h - i)",
                      "ab bc de ef gh hi ad dg be eh cf fi", {0, 0});
    const auto count = [](const Sketch& sketch) {
        return count_ties(SketchMap(sketch).map(), {sketch.points("ai"), {.shortest = true}});
    };
    EXPECT_EQ(count(grid), 6U);
    EXPECT_EQ(count(Sketch(grid).restriction("ab b be", "restriction=no_right_turn")), 4U);
    EXPECT_EQ(count(Sketch(grid).restriction("ab be ef", "restriction=no_left_turn")), 5U);
}

TEST(TiedRoutes, EverySearchFindsTheSameOnRandomMaps) {
    for (std::uint64_t seed = 0; seed < 10 && !HasFailure(); ++seed) {
        const OsmData data = random_map({.seed = seed, .side = 6});
        const TestMap map(data);
        Dice dice(seed);
        for (int trip = 0; trip < 60; ++trip) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
            RouteRequest request{.options = {dice.pick(kProfiles), dice.chance(0.5)}};
            for (int stops = 2 + dice.below(2); stops > 0; --stops) request.points.push_back(dice.pick(data.nodes).at);
            if (!route_by_all(map.map(), request)) continue;
            EXPECT_GE(count_ties(map.map(), request), 1U);
        }
    }
}

}  // namespace
}  // namespace osmroute::test
