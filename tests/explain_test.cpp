#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/rules.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Kind = Obstacle::Kind;
using Verdict = Explanation::Verdict;

Sketch street() { return Sketch("a - b x c - d", "ab bxc cd"); }

Explanation explain(const Sketch& sketch, const char* way = nullptr, const Options& options = {}) {
    return SketchMap(sketch).map().explain(
        {sketch.at('a'), sketch.at('d'), way != nullptr ? std::optional(sketch.way_id(way)) : std::nullopt, options});
}

void expect_only(const Explanation& explanation, Verdict verdict, Kind kind, std::int64_t id, const std::string& tags) {
    SCOPED_TRACE(tags + ": " + explanation.summary);
    EXPECT_EQ(explanation.verdict, verdict);
    ASSERT_EQ(explanation.obstacles.size(), 1);
    const Obstacle& obstacle = explanation.obstacles.front();
    std::string blamed;
    for (const auto& tag : obstacle.tags) blamed += (blamed.empty() ? "" : ", ") + tag.first + '=' + tag.second;
    EXPECT_EQ(std::tuple(obstacle.kind, obstacle.osm_id, blamed), std::tuple(kind, id, tags));
    EXPECT_THAT(obstacle.text, AllOf(HasSubstr(std::to_string(id)), HasSubstr(tags)));
}

TEST(Explain, NamesTheTagThatClosesAWay) {
    const Options options = under({.avoid = {RoadKind::toll}, .depart = LocalTime{2027, 3, 1, 8}});
    for (const auto& [kind, tag] : {std::pair(Kind::one_way, "oneway=-1"),
                                    {Kind::one_way, "oneway:conditional=-1 @ (Mo)"},
                                    {Kind::access, "motor_vehicle=no"},
                                    {Kind::access, "access:conditional=no @ (Mo)"},
                                    {Kind::road_class, "highway=footway"},
                                    {Kind::size_limit, "maxheight=1.5"},
                                    {Kind::avoided, "toll=yes"}}) {
        const Sketch sketch = street().ways("bxc", std::string(tag) + "|maxspeed=30");
        expect_only(explain(sketch, nullptr, options), Verdict::no_route, kind, sketch.way_id("bxc"), tag);
    }
}

TEST(Explain, NamesBarriersRestrictionsAreasAndGaps) {
    expect_only(explain(street().node('x', "barrier=bollard")), Verdict::no_route, Kind::barrier, 'x',
                "barrier=bollard");
    expect_only(explain(street().node('x', "barrier=gate|locked=yes")), Verdict::no_route, Kind::barrier, 'x',
                "barrier=gate, locked=yes");
    for (const char* members : {"ab b bxc", "ab bxc cd"}) {
        const Sketch banned = street().restriction(members, "restriction=no_straight_on");
        expect_only(explain(banned), Verdict::no_route, Kind::restriction, banned.data().relations.front().id,
                    "restriction=no_straight_on");
    }
    expect_only(explain(street(), nullptr, closing({{square(street().at('x'), 10)}})), Verdict::no_route,
                Kind::closed_area, street().way_id("bxc"), "");
    const Explanation gap = explain(Sketch("a - b - c - d", "ab cd"));
    expect_only(gap, Verdict::no_route, Kind::gap, 'b', "");
    EXPECT_THAT(gap.obstacles.at(0).text, HasSubstr("gap of 100 m"));
}

TEST(Explain, SaysWhyAWayIsNotTaken) {
    const std::int64_t bc = map_p().way_id("bc");
    EXPECT_EQ(explain(map_p()).verdict, Verdict::routed);
    EXPECT_EQ(explain(map_p(), "bc").verdict, Verdict::way_taken);
    expect_only(explain(map_p().ways("bc", "access=no"), "bc"), Verdict::way_closed, Kind::access, bc, "access=no");
    expect_only(explain(map_p().ways("bc", "access=destination"), "bc"), Verdict::way_restricted, Kind::access, bc,
                "access=destination");
    expect_only(explain(map_p().ways("bc", "oneway=-1"), "bc"), Verdict::way_slower, Kind::one_way, bc, "oneway=-1");
    const Sketch spur = Sketch("a - b - d\n\n    e - f", "abd be ef").ways("be", "access=no");
    expect_only(explain(spur, "ef"), Verdict::way_unreachable, Kind::access, spur.way_id("be"), "access=no");

    const Explanation slower = explain(map_p(), "befc");
    EXPECT_EQ(slower.verdict, Verdict::way_slower);
    const SketchMap map(map_p());
    EXPECT_NEAR(slower.extra.value().seconds, map.route("aed").cost.seconds - map.route("ad").cost.seconds, 0.05);
}

TEST(Explain, AlwaysFindsSomethingInTheWayOfAMissingRoute) {
    int missing = 0;
    for (const std::uint64_t seed : {1, 2, 3, 4}) {
        const TestMap town(random_map({.seed = seed}));
        const Extent box = town.map().info().extent;
        Dice dice(seed);
        for (int i = 0; i < 200; ++i) {
            const Coordinate from = dice.point_in(box);
            const Coordinate to = dice.point_in(box);
            const Options options = i % 2 == 0 ? Options{} : under({.avoid = {RoadKind::unpaved}, .height = 3.6});
            const Explanation why = town.map().explain({.from = from, .to = to, .options = options});
            const bool has_route = route_by_all(town.map(), {{from, to}, options}).has_value();
            EXPECT_EQ(why.verdict, has_route ? Verdict::routed : Verdict::no_route);
            EXPECT_EQ(why.obstacles.empty(), has_route) << "seed " << seed << ", pair " << i;
            missing += has_route ? 0 : 1;
        }
    }
    EXPECT_GT(missing, 20);
}

TEST(Explain, IsWhereTheProgramPointsWhenThereIsNoRoute) {
    const SketchMap map(street().node('x', "barrier=bollard"));
    EXPECT_THAT(refusal_of(1, map.osm_route("ad")), HasSubstr("osm-route explain"));
    EXPECT_THAT(output_of(map.osm_route("ad", {"explain"})),
                AllOf(HasSubstr("node 120"), HasSubstr("barrier=bollard")));
    EXPECT_THAT(output_of(map.osm_route("ad", {"explain", "--format", "json"})),
                HasSubstr(R"("kind":"barrier","osm_type":"node","osm_id":120,"tags":{"barrier":"bollard"})"));
    EXPECT_THAT(refusal_of(2, map.osm_route("ad", {"explain", "--way", "999999"})), HasSubstr("not in the map"));
    EXPECT_THAT(refusal_of(2, map.osm_route("abd", {"explain"})), HasSubstr("two points"));
}

}  // namespace
}  // namespace osmroute::test
