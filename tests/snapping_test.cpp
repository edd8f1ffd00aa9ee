#include <gmock/gmock.h>

#include "support/random_map.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Snapping, MovesToTheNearestSegmentThatTheProfileMayUse) {
    const SketchMap map(Sketch(R"(
              1
        p --------- q
        a ----------------- b)",
                               "ab")
                            .ways("pq", "highway=footway"));
    const Coordinate point = map.sketch().at('1');
    for (const auto& [profile, name, metres] : {std::tuple("car", "ab", 100), std::tuple("truck", "ab", 100),
                                                std::tuple("bike", "pq", 50), std::tuple("foot", "pq", 50)}) {
        const Waypoint found = map.map().nearest(point, {profile}).front();
        EXPECT_EQ(found.name, name);
        EXPECT_EQ(found.way, map.sketch().way_id(name));
        EXPECT_THAT(found.nodes, ElementsAre(name[0], name[1]));
        EXPECT_NEAR(found.metres, metres, 0.1);
        EXPECT_NEAR(found.location.lon, point.lon, 1e-7);
    }
}

TEST(Snapping, MeasuresOnTheGroundAndNotInDegrees) {
    const SketchMap map(Sketch(R"(
        a ------- b
                       c
                    1
                       d)",
                               "ab cd", {70, 20}));
    EXPECT_EQ(map.map().nearest(map.sketch().at('1')).front().name, "cd");
}

TEST(Snapping, PartialEdgesCountInPart) {
    const SketchMap map(Sketch("a1--b-2-c", "ab bc"));
    for (const char* profile : kProfiles) {
        const Cost whole = map.route("ac", {profile}).cost;
        for (const char* stops : {"12", "21"}) {
            const Cost part = map.route(stops, {profile}).cost;
            EXPECT_NEAR(part.metres, 125, 0.1);
            EXPECT_NEAR(part.seconds, whole.seconds * 125 / 200, 0.05);
        }
    }
    EXPECT_EQ(map.path("1b"), "ab");
    EXPECT_EQ(map.path("b2"), "bc");
}

TEST(Snapping, APointBehindOnAOneWayTakesTheWholeLoop) {
    for (const char* ways : {"a>b b>c c>a", "a>b>c>a"}) {
        const SketchMap map(Sketch("a 1 2 b\n\n\n\nc").ways(ways, "foot=no"));
        for (const char* profile : {"car", "truck", "bike"}) {
            SCOPED_TRACE(std::string(ways) + " by " + profile);
            EXPECT_EQ(map.path("12", {profile}), "ab");
            EXPECT_NEAR(map.route("12", {profile}).cost.metres, 50, 0.1);
            EXPECT_EQ(map.path("21", {profile}), "abcab");
            EXPECT_NEAR(map.route("21", {profile}).cost.metres, 150 + 250 + 200 - 50, 0.2);
            const Route still = map.route("11", {profile});
            EXPECT_EQ(still.cost.metres + still.cost.seconds + still.cost.weight, 0);
            EXPECT_EQ(still.legs.front().geometry.size(), 2U);
        }
    }
}

/// A grid, and 150 m south of its corner a street that a way with the given tags links to it.
class Island {
  public:
    Island(int side, const std::string& link_tags) : map_(with_island(side, link_tags)) {}

    [[nodiscard]] std::optional<RouteResult> route(Coordinate from, Coordinate to, double max_snap = 2000) const {
        return route_by_all(map_.map(), {{from, to}, {.max_snap_metres = max_snap}});
    }

    static inline const Coordinate kOnIsland = grid_point(0.5, -1.5);
    static inline const Coordinate kInTown = grid_point(5.5, 5);

  private:
    static OsmData with_island(int side, const std::string& link_tags) {
        OsmData data = grid_map(side, side);
        data.nodes.push_back({9001, grid_point(0, -1.5)});
        data.nodes.push_back({9002, grid_point(1, -1.5)});
        data.ways.push_back({9001, {9001, 9002}, "highway=residential"});
        data.ways.push_back({9002, {1, 9001}, "highway=residential|" + link_tags});
        return data;
    }

    TestMap map_;
};

std::vector<std::string> moves_of(const std::optional<RouteResult>& result) {
    return notices_of(result.value().routes.front(), Notice::Kind::moved_off_island);
}

TEST(Islands, APointMovesToTheLargeNetworkAndTheRouteSaysSo) {
    const Island island(15, "access=no");
    const std::optional<RouteResult> result = island.route(Island::kOnIsland, Island::kInTown);
    EXPECT_THAT(moves_of(result), ElementsAre(HasSubstr("Point 1")));
    EXPECT_NEAR(result.value().waypoints.front().metres, 150, 0.5);
    EXPECT_THAT(moves_of(island.route(Island::kInTown, Island::kOnIsland)), ElementsAre(HasSubstr("Point 2")));
}

TEST(Islands, APointMovesOnlyWhenItMust) {
    EXPECT_THAT(moves_of(Island(15, "access=no").route(Island::kOnIsland, grid_point(0.9, -1.5))), IsEmpty());

    const Island only_entered(15, "oneway=yes");
    EXPECT_THAT(moves_of(only_entered.route(Island::kInTown, Island::kOnIsland)), IsEmpty());
    EXPECT_THAT(moves_of(only_entered.route(Island::kOnIsland, Island::kInTown)), Not(IsEmpty()));

    const Island only_left(15, "oneway=-1");
    EXPECT_THAT(moves_of(only_left.route(Island::kOnIsland, Island::kInTown)), IsEmpty());
    EXPECT_THAT(moves_of(only_left.route(Island::kInTown, Island::kOnIsland)), Not(IsEmpty()));
}

TEST(Islands, APointStaysUnlessALargeNetworkIsInRange) {
    EXPECT_EQ(letters_of(Island(14, "access=no").route(Island::kOnIsland, Island::kInTown)), kNoRoute);
    EXPECT_EQ(letters_of(Island(15, "access=no").route(Island::kOnIsland, Island::kInTown, 100)), kNoRoute);
}

TEST(Snapping, PrefersAStreetToANearerFerryOrTunnel) {
    for (const char* tags : {"route=ferry", "tunnel=yes"}) {
        const SketchMap map(Sketch("p\nab\n\nqc", "bc").ways("pq", tags));
        for (const char* profile : kProfiles) {
            const Waypoint found = map.map().nearest(moved(map.sketch().at('a'), 5, -50), {profile}).front();
            EXPECT_EQ(found.name, "bc") << tags << ' ' << profile;
        }
    }
}

TEST(Snapping, APointOutOfRangeIsAnErrorThatGivesTheExtent) {
    const SketchMap map(Sketch("a - b\n\n\n1", "ab"));
    const auto refusal = [&](Coordinate to, double max_snap) {
        return error_of(ErrorCode::no_road, [&] {
            route_by_all(map.map(), {{map.sketch().at('a'), to}, {.max_snap_metres = max_snap}});
        });
    };
    EXPECT_THAT(refusal({50, 12}, 2000), AllOf(HasSubstr("point 2 (50,12)"), HasSubstr("48.0000"), HasSubstr("11.0013"),
                                               Not(HasSubstr("swap"))));
    EXPECT_THAT(refusal({11, 48}, 2000), AllOf(HasSubstr("swapped"), HasSubstr("48,11")));
    EXPECT_THAT(refusal(map.sketch().at('1'), 149), HasSubstr("149 m"));
    EXPECT_EQ(map.path("b1", {.max_snap_metres = 151}), "ba");
}

OsmData two_streets(double a, double b, double c, double d) {
    return {{{'a', {-17, a}}, {'b', {-17, b}}, {'c', {-17, c}}, {'d', {-17, d}}},
            {{1, {'a', 'b'}, "highway=residential"}, {2, {'c', 'd'}, "highway=residential"}}};
}

TEST(Antimeridian, WaysThatMeetThereAreJoined) {
    const TestMap map(two_streets(179.999, 180, -180, -179.999));
    for (const char* profile : kProfiles) {
        const auto east = route_by_all(map.map(), {{{-17, 179.999}, {-17, -179.999}}, {profile}});
        const auto west = route_by_all(map.map(), {{{-17, -179.999}, {-17, 179.999}}, {profile}});
        EXPECT_NEAR(east.value().routes.front().cost.metres, 212.7, 0.1);
        EXPECT_NEAR(west.value().routes.front().cost.metres, 212.7, 0.1);
    }
    EXPECT_TRUE(map.map().info().extent.contains({-17, 180}));
    EXPECT_FALSE(map.map().info().extent.contains({-17, 0}));
}

TEST(Antimeridian, ElsewhereASharedPositionJoinsNothing) {
    const TestMap map(two_streets(10.999, 11, 11, 11.001));
    EXPECT_EQ(letters_of(route_by_all(map.map(), {{{-17, 10.999}, {-17, 11.001}}})), kNoRoute);
}

TEST(Antimeridian, ASegmentAcrossItIsShort) {
    const SketchMap map(Sketch("a 1 - 2 b", "ab", {-17, 179.999}));
    EXPECT_NEAR(map.route("ab").cost.metres, 200, 0.1);
    EXPECT_NEAR(map.route("21").cost.metres, 100, 0.1);
}

TEST(Antimeridian, SnappingLooksAcrossIt) {
    const TestMap map(two_streets(179.999, 179.9999, -179.99, -179.98));
    const Waypoint found = map.map().nearest({-17, -179.9999}).front();
    EXPECT_EQ(found.way, 1);
    EXPECT_NEAR(found.metres, 21.3, 0.1);
}

TEST(OddWays, RepeatedNodesAndNodesInOnePlaceChangeNothing) {
    const Sketch plain("a - b - c", "abc");
    OsmData twins = Sketch("a - b - c", "abBc").data();
    twins.nodes.push_back({'B', plain.at('b')});
    OsmData split_twins = Sketch("a - b - c", "ab bB Bc").data();
    split_twins.nodes = twins.nodes;
    const SketchMap reference(plain);
    for (const OsmData& data : {Sketch("a - b - c", "abbc").data(), twins, split_twins}) {
        const TestMap map(data);
        for (const char* profile : kProfiles) {
            const Route route = route_by_all(map.map(), {plain.points("ac"), {profile}}).value().routes.front();
            EXPECT_NEAR(route.cost.metres, 200, 0.1);
            EXPECT_NEAR(route.cost.seconds, reference.route("ac", {profile}).cost.seconds, 0.05);
            for (const Step& step : route.legs.front().steps) {
                EXPECT_EQ(step.modifier.value_or(Modifier::straight), Modifier::straight);
            }
        }
    }
}

}  // namespace
}  // namespace osmroute::test
