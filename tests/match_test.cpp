// Map matching through the library.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "geo/point.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A point every `step` metres along a line, at 10 m a second.
MatchRequest driving(const std::vector<Coordinate>& line, double step = 10) {
    MatchRequest request;
    double clock = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point from = to_point(line[i - 1]);
        const Point to = to_point(line[i]);
        const double metres = metres_between(from, to);
        for (double next = 0; (next = step * static_cast<double>(request.points.size())) < clock + metres;)
            request.points.push_back({interpolated(from, to, (next - clock) / metres).coordinate(), next / 10});
        clock += metres;
    }
    request.points.push_back({line.back(), clock / 10});
    return request;
}

MatchRequest shaken(MatchRequest request, double metres, unsigned seed = 1) {
    std::mt19937 dice(seed);
    std::normal_distribution<double> noise(0, metres / kMetresPerDegree);
    for (TracePoint& point : request.points) {
        point.at.lon += noise(dice) / std::cos(point.at.lat * kRadiansPerDegree);
        point.at.lat += noise(dice);
    }
    return request;
}

MatchRequest as_one_leg(MatchRequest request) {
    request.waypoints = {0, request.points.size() - 1};
    return request;
}

/// The nodes of each matching, with a slash between two.
std::string letters(const SketchMap& map, const MatchRequest& request) {
    std::string all;
    for (const Matching& matching : map.map().match(as_one_leg(request)).matchings)
        all += (all.empty() ? "" : "/") + letters_of(matching.route);
    return all;
}

std::string letters(const SketchMap& map, std::string_view marks, double step = 10) {
    return letters(map, driving(map.sketch().points(marks), step));
}

Sketch ladder() {
    return Sketch(R"(
        a 1 b - c 2 d
            |   |
            e 3 f)",
                  "ab bc cd befc");
}

Sketch long_road() { return Sketch("a 1 - - - - - 2 - b - - - - - 3 - - - - - 4 c", "ab bc"); }

TEST(Match, FollowsTheTraceAndNotTheBestRoute) {
    const SketchMap map(ladder());
    const Sketch& sketch = map.sketch();
    for (const Options& options : {Options{}, Options{.shortest = true}, Options{.algorithm = Algorithm::dijkstra},
                                   Options{.profile = "foot"}}) {
        MatchRequest request = shaken(driving(sketch.points("1befc2")), 4);
        request.options = options;
        EXPECT_EQ(letters(map, request), "abefcd");
        EXPECT_THAT(map.map().match(request).matchings[0].ways,
                    ElementsAre(sketch.way_id("ab"), sketch.way_id("befc"), sketch.way_id("cd")));
    }
    EXPECT_EQ(letters(map, "12"), "abcd");
}

TEST(Match, HasALegBetweenEachTwoPointsAndTheRoutersCosts) {
    const SketchMap map(ladder());
    const MatchRequest request = driving(map.sketch().points("1be3"));
    const MatchResult result = map.map().match(request);
    const Route& route = result.matchings.at(0).route;
    ASSERT_EQ(route.legs.size(), request.points.size() - 1);
    for (std::size_t i = 0; i < route.legs.size(); ++i) {
        EXPECT_EQ(result.points[i].value().waypoint, i);
        EXPECT_EQ(route.legs[i].geometry.front(), result.points[i].value().place.location);
        EXPECT_LT(result.points[i].value().place.metres, 0.5);
    }
    EXPECT_NEAR(route.cost.metres, map.route("13").cost.metres, 1);
    EXPECT_NEAR(route.cost.seconds, map.route("13").cost.seconds, 0.2);
}

TEST(Match, TakesTheCarriagewayThatRunsItsWay) {
    const SketchMap map(Sketch(R"(
        a 1 - - - - 2 b
        c - - - - - - d)",
                               "b>a c>d"));
    MatchRequest request = driving(map.sketch().points("12"));
    for (TracePoint& point : request.points) point = {{point.at.lat - 20 / kMetresPerDegree, point.at.lon}, {}, 10};
    EXPECT_EQ(letters(map, request), "cd");
    std::ranges::reverse(request.points);
    EXPECT_EQ(letters(map, request), "ba");
}

TEST(Match, ObeysRestrictionsAtNodesAndThroughWays) {
    for (const auto& [members, expected] : {std::pair{"", "abcd"}, {"bc c cd", "abefcd"}, {"ab bc cd", "abefcd"}}) {
        Sketch sketch = ladder();
        if (*members != '\0') sketch.restriction(members, "restriction=no_straight_on");
        const SketchMap map(sketch);
        EXPECT_EQ(letters(map, "12", 1000), expected) << members;
        // With points on the via way, the restriction must be carried from each to the next.
        for (const double step : {10.0, 100.0})
            EXPECT_EQ(letters(map, "12", step).find("abcd") != std::string::npos, *members == '\0') << members << step;
    }
}

TEST(Match, GivesTheBestRouteBetweenDistantPointsWithOrWithoutTheIndex) {
    const Map map(prepared(helsinki()));
    const Extent box = map.info().extent;
    const std::vector<Coordinate> corners{{box.south, box.west}, {box.north, box.east}};
    const RouteResult route = map.route({corners});
    MatchRequest request;
    for (const Waypoint& end : route.waypoints) request.points.push_back({end.location});
    ASSERT_GT(metres_between(to_point(request.points[0].at), to_point(request.points[1].at)), 1000);
    const Route indexed = map.match(request).matchings.at(0).route;
    request.options.algorithm = Algorithm::dijkstra;
    EXPECT_EQ(indexed.legs[0].nodes, map.match(request).matchings.at(0).route.legs[0].nodes);
    EXPECT_NEAR(indexed.cost.metres / route.routes[0].cost.metres, 1, 0.1);
}

TEST(Match, EntersARestrictedRoadIfTheTraceDoes) {
    EXPECT_EQ(letters(SketchMap(ladder().ways("befc", "access=destination")), "1befc2"), "abefcd");
}

TEST(Match, KeepsOffRoadsThatTheRequestCloses) {
    const SketchMap map(ladder().ways("bc", "maxheight=3"));
    MatchRequest request = driving(map.sketch().points("12"), 1000);
    EXPECT_EQ(letters(map, request), "abcd");
    request.options.rules.height = 4;
    EXPECT_EQ(letters(map, request), "abefcd");
}

TEST(Match, StandingStillAddsNoLength) {
    const SketchMap map(long_road());
    MatchRequest request = driving(map.sketch().points("14"));
    request.points.insert(request.points.begin() + 30, 600, request.points[30]);
    for (std::size_t i = 0; i < request.points.size(); ++i) request.points[i].seconds = static_cast<double>(i);
    const MatchResult result = map.map().match(shaken(request, 8));
    ASSERT_EQ(result.matchings.size(), 1U);
    EXPECT_NEAR(result.matchings[0].route.cost.metres, map.route("14").cost.metres, 25);
}

TEST(Match, LeavesOutOutliersOnAndOffRoads) {
    const SketchMap map(Sketch(R"(
        a 1 - - - b - - - 2 c
                  |
                  |
                  3
                  d)",
                               "ab bc bd"));
    for (const Coordinate wild : {map.sketch().at('3'), Coordinate{0, 0}}) {
        for (const bool is_timed : {true, false}) {
            MatchRequest request = driving(map.sketch().points("12"));
            request.points[9].at = wild;
            for (TracePoint& point : request.points) point.seconds = is_timed ? point.seconds : std::nullopt;
            EXPECT_EQ(letters(map, request), "abc");
            const MatchResult result = map.map().match(request);
            EXPECT_FALSE(result.points[9]);
            EXPECT_EQ(std::ranges::count_if(result.points, [](const auto& point) { return !point; }), 1);
        }
    }
}

TEST(Match, TurnsBackInTheMiddleOfARoad) {
    const SketchMap map(long_road());
    for (const double step : {2.0, 10.0, 50.0}) {
        const MatchResult result = map.map().match(as_one_leg(shaken(driving(map.sketch().points("131"), step), 3)));
        ASSERT_EQ(result.matchings.size(), 1U);
        EXPECT_NEAR(result.matchings[0].route.cost.metres, 2 * map.route("13").cost.metres, 50) << step;
        EXPECT_EQ(std::ranges::count(result.matchings[0].route.legs[0].steps, Modifier::uturn, &Step::modifier), 1);
    }
}

TEST(Match, SplitsAtASilenceUnlessParkedOrToldNotTo) {
    const SketchMap map(long_road());
    MatchRequest request = driving(map.sketch().points("12"));
    const std::size_t before = request.points.size();
    for (const TracePoint& point : driving(map.sketch().points("34")).points)
        request.points.push_back({point.at, point.seconds.value() + 3600});
    EXPECT_EQ(letters(map, request), "ab/bc");
    request.splits_at_gaps = false;
    EXPECT_EQ(letters(map, request), "abc");
    request.points[before].starts_part = true;
    EXPECT_EQ(letters(map, request), "ab/bc");

    MatchRequest parked = driving(map.sketch().points("14"));
    for (TracePoint& point : std::span(parked.points).subspan(20)) point.seconds = point.seconds.value() + 3600;
    EXPECT_EQ(letters(map, parked), "abc");
}

TEST(Match, SplitsWhereRoadsDoNotConnect) {
    EXPECT_EQ(letters(SketchMap(Sketch("a 1 - - - b       c - - - 2 d", "ab cd")), "12"), "ab/cd");
}

TEST(Match, IsLessConfidentOfAWorseTrace) {
    const SketchMap map(ladder());
    MatchRequest request = driving(map.sketch().points("12"));
    for (TracePoint& point : request.points) point.accuracy_metres = 5;
    EXPECT_GT(map.map().match(request).matchings[0].confidence, 0.9);
    for (TracePoint& point : request.points) point.at.lat += 22 / kMetresPerDegree;
    EXPECT_LT(map.map().match(request).matchings[0].confidence, 0.5);
}

TEST(Match, NamesThePointThatIsWrong) {
    const SketchMap map(ladder());
    MatchRequest request = driving(map.sketch().points("12"));
    const auto error = [&](ErrorCode code) { return error_of(code, [&] { (void)map.map().match(request); }); };
    request.points[4].seconds = 1;
    EXPECT_THAT(error(ErrorCode::bad_request), testing::ContainsRegex("point 5 .* is 2 s earlier"));
    request.points = {{{11, 48}}, {{11, 48.001}}};
    EXPECT_THAT(error(ErrorCode::no_road), HasSubstr("look swapped"));
    request.points = {{{48.005, 11}}, {{48.005, 11.001}}};
    EXPECT_THAT(error(ErrorCode::no_route), HasSubstr("follows no road for car"));
    request.waypoints = {0, 2};
    EXPECT_THAT(error(ErrorCode::bad_request), HasSubstr("waypoints"));
    request.points.pop_back();
    EXPECT_THAT(error(ErrorCode::bad_request), HasSubstr("at least 2 points"));
}

TEST(Match, RecoversARealRouteFromAHundredThousandNoisyPoints) {
    const Map map(prepared(helsinki()));
    RouteRequest laps;
    for (int i = 0; i < 401; ++i)
        laps.points.push_back(i % 2 == 0 ? Coordinate{60.1665, 24.9403} : Coordinate{60.169, 24.9515});
    laps.waypoints = {0, laps.points.size() - 1};
    const Route truth = map.route(laps).routes[0];
    const MatchRequest request = shaken(driving(truth.legs[0].geometry, truth.cost.metres / 100'000), 8);
    const MatchResult result = map.match(as_one_leg(request));
    ASSERT_EQ(result.matchings.size(), 1U);
    EXPECT_NEAR(result.matchings[0].route.cost.metres / truth.cost.metres, 1, 0.01);
    EXPECT_GT(std::ranges::count_if(result.points, [](const auto& point) { return point.has_value(); }), 99'900);
}

}  // namespace
}  // namespace osmroute::test
