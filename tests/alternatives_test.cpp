#include <gmock/gmock.h>

#include <set>

#include "geo/coordinate.hpp"
#include "geo/point.hpp"
#include "support/dice.hpp"
#include "support/prepared_again.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/trips.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;

/// With the index and without it, which must agree.
std::vector<std::string> routes_on(const Sketch& sketch, std::string_view stops) {
    const SketchMap map(sketch);
    const auto letters_on = [&](const Map& roads) {
        std::vector<std::string> letters;
        for (const Route& route : roads.route({.points = sketch.points(stops), .alternatives = 3}).routes)
            letters.push_back(letters_of(route));
        return letters;
    };
    std::vector<std::string> letters = letters_on(map.map());
    EXPECT_EQ(letters_on(without_index(map)), letters);
    return letters;
}

Sketch two_roads() {
    return Sketch(R"(
      c - - - - - - - - - d - - - - - - - - - e
a - b                                           f - g

      h - - - - - - - - - i - - - - - - - - - j)",
                  "ab bc cd de ef fg bh hi ij jf");
}

TEST(Alternatives, TakeTheOtherRoad) { EXPECT_THAT(routes_on(two_roads(), "ag"), ElementsAre("abcdefg", "abhijfg")); }

TEST(Alternatives, TakeAnotherRoadThatIsOneEdge) {
    const Sketch sketch(R"(
      c - - - - - - - - - - - - - - - - - - - e
a - b                                           f - g

      h - - - - - - - - - - - - - - - - - - - j)",
                        "ab bcef fg bhjf");
    EXPECT_THAT(routes_on(sketch, "ag"), ElementsAre("abcefg", "abhjfg"));
}

TEST(Alternatives, AreNoneWhereThereIsOnlyOneGoodRoad) {
    EXPECT_THAT(routes_on(Sketch("a - b - c - d - e", "ab bc cd de"), "ae"), ElementsAre("abcde"));
    for (const char* tags : {"access=private", "oneway=-1", "maxspeed=5"})
        EXPECT_THAT(routes_on(two_roads().ways("hi", tags), "ag"), ElementsAre("abcdefg")) << tags;
    EXPECT_THAT(routes_on(two_roads().restriction("ab b bh", "restriction=no_right_turn"), "ag"),
                ElementsAre("abcdefg"));
}

TEST(Alternatives, AreNoneWithViaPoints) { EXPECT_THAT(routes_on(two_roads(), "abg"), ElementsAre("ab bcdefg")); }

using Segment = std::tuple<std::int64_t, std::int64_t, std::int64_t>;

std::multiset<Segment> segments_of(const Route& route) {
    const Leg& leg = route.legs.front();
    std::multiset<Segment> segments;
    for (std::size_t i = 0; i < leg.ways.size(); ++i) segments.emplace(leg.ways[i], leg.nodes[i], leg.nodes[i + 1]);
    return segments;
}

double shared_metres(const Route& route, const Route& other) {
    const std::multiset<Segment> others = segments_of(other);
    const Leg& leg = route.legs.front();
    double metres = 0;
    for (std::size_t i = 0; i < leg.ways.size(); ++i) {
        if (others.contains({leg.ways[i], leg.nodes[i], leg.nodes[i + 1]}))
            metres += metres_between(to_point(leg.geometry[i]), to_point(leg.geometry[i + 1]));
    }
    return metres;
}

void expect_reasonable(const std::vector<Route>& routes) {
    const Route& best = routes.front();
    const std::multiset<Segment> of_best = segments_of(best);
    for (std::size_t i = 1; i < routes.size(); ++i) {
        const Route& route = routes[i];
        EXPECT_GE(route.cost.weight, routes[i - 1].cost.weight);
        EXPECT_LE(route.cost.metres, 1.5 * best.cost.metres + 0.01);
        EXPECT_LE(route.cost.weight, 1.3 * best.cost.weight + 0.01);
        EXPECT_EQ(route.legs.front().geometry.front(), best.legs.front().geometry.front());
        EXPECT_EQ(route.legs.front().geometry.back(), best.legs.front().geometry.back());
        for (std::size_t j = 0; j < i; ++j) EXPECT_LE(shared_metres(route, routes[j]), 0.75 * route.cost.metres);
        const std::multiset<Segment> own = segments_of(route);
        for (const Segment& segment : own)
            ASSERT_LE(own.count(segment), std::max<std::size_t>(of_best.count(segment), 1)) << "it makes a loop";
    }
}

/// Returns how many of the trips had any.
int check_trips(const Map& map, const checker::RouteChecker& checker, int trips, double share_of_shortest) {
    const Extent box = map.info().extent;
    Dice dice(1);
    int found = 0;
    for (int trip = 0; trip < trips && !testing::Test::HasFailure(); ++trip) {
        const std::size_t who = static_cast<std::size_t>(trip) % kProfiles.size();
        RouteRequest request{
            {dice.point_in(box), dice.point_in(box)},
            {.profile = kProfiles[who], .shortest = dice.chance(share_of_shortest), .max_snap_metres = 2e7}};
        SCOPED_TRACE(request.options.profile + (request.options.shortest ? " --shortest " : " ") +
                     to_string(request.points[0]) + ' ' + to_string(request.points[1]));
        const Measure best = map.batch({{{request.points[0], request.points[1]}}}, request.options).front();
        if (best.status != PairStatus::ok) continue;
        request.alternatives = 2;
        const std::vector<Route> routes = map.route(request).routes;
        EXPECT_LE(routes.size(), 3U);
        EXPECT_EQ(routes.front().cost.seconds, best.seconds);
        expect_reasonable(routes);
        for (const Route& route : std::span(routes).subspan(1))
            EXPECT_THAT(checker.violations(kTravellers[who], trip_of(route.legs.front())), testing::IsEmpty());
        found += routes.size() > 1 ? 1 : 0;
    }
    return found;
}

TEST(Alternatives, AreReasonableAndLegalOnRandomMaps) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        const TestMap map(random_map({.seed = seed, .side = 14}));
        const checker::RouteChecker checker(map.osm_file());
        EXPECT_GT(check_trips(map.map(), checker, 100, 0.3), 10);
        EXPECT_GT(check_trips(without_index(map), checker, 100, 0.3), 10);
    }
}

class RealAlternatives : public RealMapTest {};

TEST_P(RealAlternatives, AreReasonableAndLegal) {
    check_trips(Map(prepared(GetParam())), checker::RouteChecker(GetParam()), 60, 0);
}

INSTANTIATE_TEST_SUITE_P(Real, RealAlternatives, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
