#include <gmock/gmock.h>

#include "geo/overview.hpp"
#include "geo/polyline.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"
#include "support/real_maps.hpp"
#include "support/server.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

class ServerRoute : public testing::Test {
  protected:
    [[nodiscard]] std::string url(std::string_view stops, const std::string& options = "") const {
        return "/route/v1/driving/" + in_url(map.sketch().points(stops)) + "?" + options;
    }
    [[nodiscard]] Json route(std::string_view stops, const std::string& options = "") const {
        return server.ok(url(stops, options))["routes"][0];
    }
    /// The letters of the nodes, with a space between legs.
    [[nodiscard]] std::string path(std::string_view stops, const std::string& options = "") const {
        std::string letters;
        for (const Json& leg : route(stops, options + "&annotations=nodes")["legs"].items()) {
            if (!letters.empty()) letters += ' ';
            for (const double node : leg["annotation"]["nodes"].numbers()) letters += static_cast<char>(node);
        }
        return letters;
    }

    SketchMap map{Sketch(R"(
          3
        a 1 b 2 c - d       4
            |   |
            e - f       x - y)",
                         "ab bc cd befc x>y")};
    RunningServer server{map.map_file()};
};

TEST_F(ServerRoute, ByDefaultHasASimplifiedPolylineAndNoSteps) {
    const Json answer = server.ok(url("ad"));
    const Json best = answer["routes"][0];
    EXPECT_NEAR(best["distance"].number(), 300, 0.5);
    EXPECT_NEAR(best["duration"].number(), map.route("ad").cost.seconds, 0.051);
    EXPECT_EQ(best["geometry"].text(), encode_polyline(map.sketch().points("ad"), 5));
    EXPECT_THAT(best["legs"][0]["steps"].items(), SizeIs(0));
    EXPECT_FALSE(best["legs"][0].has("annotation"));
    EXPECT_EQ(answer["waypoints"][1]["name"].text(), "cd");
    EXPECT_TRUE(answer["waypoints"][1].has("hint"));
}

TEST_F(ServerRoute, GivesTheGeometryThatIsAskedFor) {
    EXPECT_THAT(route("ad", "overview=full&geometries=geojson")["geometry"]["coordinates"].items(), SizeIs(4));
    EXPECT_EQ(route("ad", "overview=full&geometries=polyline6")["geometry"].text(),
              encode_polyline(map.route("ad").legs[0].geometry, 6));
    EXPECT_FALSE(route("ad", "overview=false").has("geometry"));
    const Json by_legs = route("abd", "overview=by_legs&geometries=geojson");
    EXPECT_FALSE(by_legs.has("geometry"));
    EXPECT_THAT(by_legs["legs"][1]["geometry"]["coordinates"].items(), SizeIs(3));
}

TEST_F(ServerRoute, WithTheCommandLinesOptionsGivesItsJson) {
    EXPECT_EQ(server.get(url("aed",
                             "steps=true&instructions=true&overview=full&geometries=geojson&annotations=nodes,ways&"
                             "generate_hints=false"))
                      .body +
                  "\n",
              output_of(map.osm_route("aed", {"--format", "json"})));
}

TEST_F(ServerRoute, AnnotatesEachSegment) {
    const Json leg = route("1d", "annotations=true")["legs"][0];
    const Json notes = leg["annotation"];
    EXPECT_THAT(notes["nodes"].numbers(), ElementsAre('a', 'b', 'c', 'd'));
    EXPECT_THAT(notes["distance"].numbers(),
                ElementsAre(DoubleNear(50, 0.2), DoubleNear(100, 0.2), DoubleNear(100, 0.2)));
    EXPECT_NEAR(notes["duration"][0].number(), map.route("1b").cost.seconds, 0.02);
    EXPECT_NEAR(notes["weight"][0].number(), map.route("1b").cost.weight, 0.02);
    EXPECT_THAT(notes["speed"].numbers(), Each(DoubleNear(100 / map.route("ab").cost.seconds, 0.1)));
    EXPECT_THAT(notes["datasources"].numbers(), ElementsAre(0, 0, 0));
    const Json some = route("1d", "annotations=speed%2Cnodes")["legs"][0]["annotation"];
    EXPECT_TRUE(some.has("speed") && some.has("nodes") && !some.has("distance"));
}

TEST_F(ServerRoute, PointsThatAreNoWaypointsArePassedWithoutALeg) {
    EXPECT_EQ(path("a1ed"), "ab abe efcd");
    EXPECT_EQ(path("a1ed", "waypoints=0;3"), "abefcd");
    EXPECT_EQ(path("a1ed", "waypoints=0;2;3"), "abe efcd");
    EXPECT_EQ(path("aa2a", "waypoints=0;3&continue_straight=false"), "abcba");
    const Json joined = server.ok(url("a1ed", "waypoints=0;3&steps=true&overview=full&geometries=geojson"));
    EXPECT_THAT(joined["waypoints"].items(), SizeIs(2));
    EXPECT_THAT(joined["routes"][0]["geometry"]["coordinates"].items(), SizeIs(6));
    double seconds = 0;
    for (const Json& step : joined["routes"][0]["legs"][0]["steps"].items()) seconds += step["duration"].number();
    EXPECT_NEAR(seconds, route("a1ed")["duration"].number(), 0.3);
}

TEST_F(ServerRoute, ContinuesStraightUnlessToldNotTo) {
    EXPECT_EQ(path("a2a", "continue_straight=false"), "abc cba");
    EXPECT_GT(route("a2a", "continue_straight=true")["distance"].number(), 400);
    EXPECT_EQ(path("a2a", "continue_straight=default"), path("a2a", "continue_straight=true"));
}

TEST_F(ServerRoute, ObeysBearingsAndApproaches) {
    EXPECT_EQ(path("2a"), "cba");
    EXPECT_THAT(path("2a", "bearings=90,10;"), StartsWith("bc"));
    EXPECT_EQ(path("d3", "approaches=;curb"), "dcba");
    EXPECT_EQ(path("d3", "approaches=unrestricted;opposite"), "dcbab");
}

TEST_F(ServerRoute, NamesTheCoordinateThatHasNoRoad) {
    EXPECT_EQ(server.error(url("a3", "radiuses=;10")), "NoSegment: Could not find a matching segment for coordinate 1");
    const std::string far = "/route/v1/car/12,48;" + in_url(map.sketch().points("y"));
    EXPECT_EQ(server.error(far), "NoSegment: Could not find a matching segment for coordinate 0");
    EXPECT_GT(server.ok(far + "?radiuses=unlimited;")["waypoints"][0]["distance"].number(), 70'000);
    EXPECT_THAT(server.get("/nearest/v1/car/47.999,11.004").json()["detail"].text(), HasSubstr("swapped"));
}

TEST_F(ServerRoute, NamesTheLegThatHasNoRoute) {
    EXPECT_THAT(server.error(url("ady", "snapping=any")),
                StartsWith("NoRoute: No open roads for car lead from coordinate 1 to coordinate 2"));
    EXPECT_THAT(server.error(url("ay", "snapping=any&overview=false")), StartsWith("NoRoute"));
}

TEST_F(ServerRoute, ReadsTheFormsThatClientsSend) {
    const std::string expected = server.get(url("ad", "overview=false")).body;
    const std::string points = in_url(map.sketch().points("ad"));
    for (const std::string& target :
         {"/route/v1/car/" + points + ".json?&overview=false&hints=;&exclude=none&bearings=&",
          "/route/v1/Driving/" + replaced(points, ";", "%3b") + "?overview=fals%65&radiuses=50%3B50"}) {
        EXPECT_EQ(server.get(target).body, expected) << target;
    }
    const std::string line = encode_polyline(map.sketch().points("ad"), 6);
    ASSERT_THAT(line, HasSubstr("?"));
    for (const std::string& coordinates :
         {"polyline6(" + line + ")", "polyline6%28" + replaced(line, "?", "%3F") + "%29",
          "polyline(" + encode_polyline(map.sketch().points("ad"), 5) + ")"}) {
        const Json answer = server.ok("/route/v1/car/" + coordinates + "?skip_waypoints=true");
        EXPECT_NEAR(answer["routes"][0]["distance"].number(), 300, 1);
        EXPECT_FALSE(answer.has("waypoints"));
    }
}

TEST_F(ServerRoute, APostGivesWhatTheUrlGives) {
    const auto pair = [&](std::string_view mark) { return "[" + in_url(map.sketch().points(mark)) + "]"; };
    const Reply posted = server.post("/route/v1/driving", R"({"coordinates":[)" + pair("2") + "," + pair("a") +
                                                              R"(],"bearings":[[90,10],null],"radiuses":[5,"unlimited"],
        "steps":true,"annotations":["nodes","speed"],"exclude":[],"overview":null})");
    EXPECT_EQ(posted.status, 200);
    EXPECT_EQ(posted.body, server.get(url("2a", "bearings=90,10;&steps=true&annotations=nodes,speed")).body);
    for (const std::string& body : {std::string("{"), std::string("[]"), std::string("{}"),
                                    std::string(R"({"coordinates":[[[1]]]})"), std::string(200'000, '[')}) {
        EXPECT_EQ(server.post("/route/v1/driving", body).json()["code"].text(), "InvalidQuery") << body.substr(0, 30);
    }
}

TEST_F(ServerRoute, RefusesBadOptionsByName) {
    for (const auto& [options, start] : std::vector<std::pair<std::string, std::string>>{
             {"steps=yes", "InvalidQuery: steps"},
             {"overview=", "InvalidQuery: overview"},
             {"colour=red", "InvalidQuery: 'colour'"},
             {"steps=true&steps=false", "InvalidQuery: 'steps' is given twice"},
             {"annotations=nodes,tolls", "InvalidQuery: annotations"},
             {"radiuses=5", "InvalidOptions: radiuses"},
             {"radiuses=-5;", "InvalidOptions: radiuses"},
             {"radiuses=nan;", "InvalidQuery: radiuses"},
             {"bearings=361,5;", "InvalidOptions: bearings"},
             {"bearings=90;", "InvalidQuery: bearings"},
             {"approaches=kerb;", "InvalidQuery: approaches"},
             {"waypoints=0;2", "InvalidOptions: waypoints"},
             {"waypoints=1;0", "InvalidValue: waypoints"},
             {"alternatives=99", "TooBig: alternatives"},
             {"alternatives=-1", "InvalidQuery: alternatives"},
             {"exclude=dragons", "InvalidValue: exclude"},
             {"algorithm=index&shortest=true", "InvalidValue: algorithm"},
             {"algorithm=index&trace=true", "InvalidValue: algorithm"},
             {"%ff%00%1b=%", "InvalidQuery: '\uFFFD\uFFFD\uFFFD'"}}) {
        EXPECT_THAT(server.error(url("ad", options)), StartsWith(start));
    }
}

TEST_F(ServerRoute, RefusesBadUrls) {
    for (const auto& [target, start] : std::vector<std::pair<std::string, std::string>>{
             {"/route", "InvalidUrl"},
             {"/route/v1/car", "InvalidUrl"},
             {"/fly/v1/car/11,48;11,48", "InvalidService"},
             {"/route/v2/car/11,48;11,48", "InvalidVersion"},
             {"/route/v1/boat/11,48;11,48", "InvalidValue: profile"},
             {"/route/v1/car/11,48", "InvalidOptions: coordinates"},
             {"/route/v1/car/11,48;11", "InvalidQuery: coordinates"},
             {"/route/v1/car/11,48;11,91", "InvalidValue: coordinates"},
             {"/route/v1/car/polyline(_p~iF~ps|U_)", "InvalidQuery: coordinates"},
             {"/route/v1/car/11,48;11,48.flatbuffers", "NotImplemented: format"},
             {"/nearest/v1/car/11,48;11,48", "InvalidOptions: coordinates"},
             {"/nearest/v1/car/11,48?number=0", "InvalidOptions: number"},
             {"/nearest/v1/car/11,48?number=101", "TooBig: number"}}) {
        EXPECT_THAT(server.error(target), StartsWith(start));
    }
}

TEST_F(ServerRoute, NearestListsRoadsByDistance) {
    const std::string target = "/nearest/v1/foot/" + in_url(map.sketch().points("3"));
    const Json roads = server.ok(target + "?number=2")["waypoints"];
    ASSERT_THAT(roads.items(), SizeIs(2));
    EXPECT_THAT(roads[0]["nodes"].numbers(), ElementsAre('a', 'b'));
    EXPECT_NEAR(roads[0]["distance"].number(), 50, 0.2);
    EXPECT_NEAR(roads[1]["distance"].number(), 70.7, 0.2);
    EXPECT_EQ(server.ok(target + "?bearings=180,10")["waypoints"][0]["name"].text(), "befc");
}

TEST(ServerAlternatives, AreForTwoPointsAndNoErrorWithMore) {
    const RunningServer server(prepared(helsinki()));
    const auto count = [&](const std::string& rest) {
        return server.ok("/route/v1/foot/24.9403,60.1665;24.9480,60.1720" + rest)["routes"].items().size();
    };
    EXPECT_EQ(count("?alternatives=false"), 1);
    EXPECT_EQ(count("?alternatives=true&overview=false"), 2);
    EXPECT_GE(count("?alternatives=3"), 2);
    EXPECT_EQ(count(";24.9515,60.1690?alternatives=true"), 1);
}

TEST_F(ServerRoute, ShowsTheSearch) {
    const Json search = server.ok(url("ad", "trace=true&algorithm=dijkstra&shortest=true"))["search"];
    EXPECT_EQ(search["algorithm"].text(), "dijkstra");
    EXPECT_EQ(search["trace"]["forward"][0].text(), encode_polyline(map.sketch().points("ab"), 5));
}

TEST(RouteDetail, CostsAloneAreThoseOfTheWholeRoute) {
    const auto roads = std::make_shared<const RoadMap>(MapFile::open(prepared(helsinki())));
    const Map map(roads);
    const std::vector<Sample> samples = sample_streets(roads->profile("car").graph(), 300, 1);
    for (std::size_t i = 1; i < samples.size(); ++i) {
        RouteRequest request{.points = {samples[i - 1].point, samples[i].point}};
        const Cost whole = map.route(request).routes[0].cost;
        request.detail.path = false;
        const Route bare = map.route(request).routes[0];
        EXPECT_THAT(bare.cost, testing::FieldsAre(whole.metres, whole.seconds, whole.weight));
        EXPECT_THAT(bare.legs[0].geometry, SizeIs(0));
    }
}

TEST(RouteDetail, ALongTraceIsThinnedOnBothSides) {
    RouteRequest request{
        .points = {{60.1665, 24.9403}, {60.1690, 24.9515}}, .options = {.profile = "foot"}, .trace = true};
    const Map map(prepared(helsinki()));
    ASSERT_GT(map.route(request).trace.size(), 200);
    request.most_trace_steps = 100;
    const std::vector<TraceStep> trace = map.route(request).trace;
    EXPECT_LE(trace.size(), 100);
    for (const SearchDirection side : {SearchDirection::forward, SearchDirection::backward}) {
        EXPECT_GT(std::ranges::count(trace, side, &TraceStep::direction), 10);
    }
}

TEST(Overview, KeepsCornersAndEndsAcrossTheAntimeridian) {
    EXPECT_THAT(
        overview_of(std::vector<Coordinate>{{0, 179.9}, {0, 179.95}, {0, -179.9}, {0.05, -179.9}, {0.1, -179.9}}),
        ElementsAre(Coordinate{0, 179.9}, Coordinate{0, -179.9}, Coordinate{0.1, -179.9}));
    EXPECT_THAT(overview_of(std::vector<Coordinate>(3, {1, 1})), SizeIs(2));
}

}  // namespace
}  // namespace osmroute::test
