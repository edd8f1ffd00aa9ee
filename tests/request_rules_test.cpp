#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "support/rules.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Avoid, EachKindClosesItsOwnRoadsAndNoOthers) {
    const std::vector<std::pair<RoadKind, const char*>> kinds{{RoadKind::toll, "toll=yes"},
                                                              {RoadKind::motorway, "highway=motorway_link"},
                                                              {RoadKind::ferry, "highway=|route=ferry"},
                                                              {RoadKind::tunnel, "tunnel=yes"},
                                                              {RoadKind::unpaved, "surface=gravel"}};
    for (const auto& road : kinds) {
        const SketchMap map(Sketch("a - b - c - d", "ab cd").ways("bc", road.second));
        for (const auto& avoided : kinds) {
            EXPECT_EQ(map.path("ad", under({.avoid = {avoided.first}})), avoided == road ? kNoRoute : "abcd")
                << road.second << " avoiding " << avoided.second;
        }
    }
}

TEST(Avoid, ATollBindsOnlyThoseWhoPayIt) {
    const SketchMap map(map_p().ways("bc", "toll:hgv=yes"));
    EXPECT_EQ(map.path("ad", under({.avoid = {RoadKind::toll}})), "abcd");
    EXPECT_EQ(map.path("ad", under({.avoid = {RoadKind::toll}}, "truck")), "abefcd");
}

TEST(Avoid, APointMovesToARoadThatIsLeft) {
    const SketchMap map(Sketch("a - b 1     c", "ab").ways("bc", "toll=yes"));
    EXPECT_EQ(map.path("a1", under({.avoid = {RoadKind::toll}})), "ab");
}

TEST(VehicleSize, ALargerVehicleGoesRoundAndASmallerOneThrough) {
    for (const auto& [limit, size] : {std::pair("maxheight=3", &Rules::height),
                                      {"maxwidth=2.3", &Rules::width},
                                      {"maxlength=10", &Rules::length},
                                      {"maxweight=7.5", &Rules::weight}}) {
        Rules fits;
        fits.*size = std::stod(std::string(limit).substr(std::string(limit).find('=') + 1));
        Rules exceeds;
        exceeds.*size = *(fits.*size) + 0.05;
        for (const Sketch& sketch :
             {map_p().ways("bc", limit), Sketch("a - b x c - d\n\n    e - f", "ab bxc cd befc").node('x', limit)}) {
            const SketchMap map(sketch);
            EXPECT_EQ(map.path("ad", {"truck"}), "abefcd") << limit;
            EXPECT_EQ(map.path("ad", under(fits, "truck")), map.path("ad")) << limit;
            EXPECT_EQ(map.path("ad", under(exceeds)), "abefcd") << limit;
        }
    }
}

class ClosedArea : public testing::Test {
  protected:
    [[nodiscard]] Ring around(char mark, double reach) const { return square(map_.sketch().at(mark), reach); }

    SketchMap map_{Sketch(R"(
        a - b 1 2 3 4 5 c - d
            |           |
            e     6     f)",
                          "ab bc cd befc")};
};

TEST_F(ClosedArea, IsGoneRoundThoughItHoldsNoNode) {
    EXPECT_EQ(map_.path("ad", closing({{around('3', 10)}})), "abefcd");
    EXPECT_EQ(map_.path("da", closing({{around('3', 10)}})), "dcfeba");
    EXPECT_EQ(map_.path("ad", closing({{around('6', 10)}})), "abcd");
    EXPECT_EQ(map_.path("ad", closing({{around('3', 10)}, {around('6', 10)}})), kNoRoute);
}

TEST_F(ClosedArea, LeavesTheRestOfACutEdgeOpen) {
    const Options cut = closing({{around('3', 10)}}, "foot");
    for (const char* stops : {"12", "21", "45", "54"}) EXPECT_NEAR(map_.route(stops, cut).cost.metres, 50, 1) << stops;
    for (const char* stops : {"a2", "2a", "4d", "d4"}) EXPECT_NEAR(map_.route(stops, cut).cost.metres, 200, 1) << stops;
    for (const char* stops : {"24", "42"}) EXPECT_NEAR(map_.route(stops, cut).cost.metres, 700, 3) << stops;
    EXPECT_NEAR(map_.route("a2d", cut).cost.metres, 900, 3);
}

TEST_F(ClosedArea, TwoOnOneEdgeShutInWhatIsBetween) {
    const Options both = closing({{around('1', 10)}, {around('5', 10)}}, "foot");
    for (const char* stops : {"24", "42"}) EXPECT_NEAR(map_.route(stops, both).cost.metres, 100, 1) << stops;
    for (const char* stops : {"a3", "3a", "d3", "3d"}) EXPECT_EQ(map_.path(stops, both), kNoRoute) << stops;
}

TEST_F(ClosedArea, AHoleIsOpen) {
    EXPECT_EQ(map_.path("ad", closing({{around('3', 900), around('3', 400)}})), "abcd");
    const Options ring = closing({{around('3', 80), around('3', 60)}});
    EXPECT_EQ(map_.path("24", ring), "bc");
    EXPECT_EQ(map_.path("2d", ring), kNoRoute);
}

TEST_F(ClosedArea, APointInsideIsNamedAlsoWherePolygonsOverlap) {
    std::vector<Polygon> areas;
    for (int count = 1; count <= 20; ++count) {
        areas.push_back({around('3', 10 + count)});
        EXPECT_THAT(error_of(ErrorCode::no_road, [&] { (void)map_.path("a3", closing(areas)); }),
                    AllOf(HasSubstr("point 2"), HasSubstr("inside a closed area")));
    }
}

TEST_F(ClosedArea, BoundsAnIsochrone) {
    const Isochrone reach = map_.map().isochrone({.point = map_.sketch().at('a'),
                                                  .limits = {30},
                                                  .with_streets = true,
                                                  .options = closing({{around('3', 10)}, {around('6', 10)}})});
    ASSERT_FALSE(reach.streets.empty());
    for (const ReachedStreet& street : reach.streets) {
        for (const Coordinate at : street.line) EXPECT_LT(at.lon, map_.sketch().at('3').lon);
    }
}

TEST(Rules, BindIsochronesInBothDirections) {
    const SketchMap map(
        Sketch("a - b - c - d", "ab cd").ways("bc", "toll=yes|maxheight=3|access:conditional=no @ (08:00-09:00)"));
    const auto ways_reached = [&](const Options& options, bool towards_point = false) {
        IsochroneRequest request{
            .point = map.sketch().at('a'), .limits = {30}, .with_streets = true, .options = options};
        request.towards_point = towards_point;
        std::set<std::int64_t> ways;
        for (const ReachedStreet& street : map.map().isochrone(request).streets) ways.insert(street.way);
        return ways.size();
    };
    for (const bool towards_point : {false, true}) {
        EXPECT_EQ(ways_reached(under({.avoid = {RoadKind::toll}}), towards_point), 1);
        EXPECT_EQ(ways_reached(under({.height = 3.5}), towards_point), 1);
        EXPECT_EQ(ways_reached(under({.height = 2.5}, "truck"), towards_point), 3);
    }
    EXPECT_EQ(ways_reached(departing("2027-03-01T08:30")), 1);
    EXPECT_EQ(ways_reached(departing("2027-03-01T09:30")), 3);
}

TEST(Rules, RefuseAVehicleOfNoPossibleSize) {
    const SketchMap map(Sketch("a - b", "ab"));
    for (const double height : {0.0, 350.0}) {
        const RouteRequest request{{map.sketch().at('a'), map.sketch().at('b')}, under({.height = height})};
        EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { static_cast<void>(map.map().route(request)); }),
                    HasSubstr("above 0 and at most 20 metres"));
    }
}

TEST_F(ClosedArea, BadRulesAreRefusedWithTheirCause) {
    const TempFolder folder;
    const auto refusal = [&](std::vector<std::string> arguments) {
        return refusal_of(2, map_.osm_route("ad", std::move(arguments)));
    };
    const auto polygon = [&](const std::string& rings) {
        return refusal(
            {"--avoid-area", folder.write("a.geojson", R"({"type":"Polygon","coordinates":)" + rings + "}")});
    };
    EXPECT_THAT(polygon("[[[0,0],[1,1],[1,0],[0,1],[0,0]]]"), HasSubstr("crosses itself"));
    EXPECT_THAT(polygon("[[[0,0],[1,0],[1,1],[0,1]]]"), HasSubstr("not closed"));
    EXPECT_THAT(polygon("[[[0,0],[1,0],[0,0]]]"), HasSubstr("fewer than four"));
    EXPECT_THAT(polygon("[[[0,0],[1,0],[1,100],[0,0]]]"), HasSubstr("longitude first"));
    EXPECT_THAT(polygon("[[[0,0],[1,0],[1,1],[0,0]],[[5,5],[6,5],[6,6],[5,5]]]"), HasSubstr("a hole lies outside"));
    EXPECT_THAT(polygon("[[0,0],[1,0],[1,1],[0,0]]"), HasSubstr("list of rings"));
    EXPECT_THAT(polygon("[[[0,0"), HasSubstr("line 1"));
    const auto all = folder.write("all.geojson", R"({"type":"Polygon","coordinates":[[[0,0],[30,0],[11,80],[0,0]]]})");
    EXPECT_THAT(refusal_of(1, map_.osm_route("ad", {"--avoid-area", all})), HasSubstr("inside a closed area"));
    EXPECT_THAT(refusal({"--avoid-area", folder / "absent.geojson"}), HasSubstr("absent.geojson"));
    EXPECT_THAT(refusal({"--avoid", "hills"}), HasSubstr("unpaved"));
    EXPECT_THAT(refusal({"--height", "350"}), HasSubstr("at most 20 metres"));
    EXPECT_THAT(refusal({"--weight", "0"}), HasSubstr("weight"));
    EXPECT_THAT(refusal({"--depart", "2027-02-29T08:00"}), HasSubstr("no date 2027-02-29"));
    EXPECT_THAT(refusal({"--depart", "2027-03-01T24:30"}), HasSubstr("no time 24:30"));
    EXPECT_THAT(refusal({"--depart", "2027-03-01T08:00Z"}), HasSubstr("no time zone"));
    EXPECT_THAT(refusal({"--avoid", "toll", "--algorithm", "index"}), HasSubstr("--algorithm auto"));
}

}  // namespace
}  // namespace osmroute::test
