#include <gmock/gmock.h>

#include <algorithm>

#include "base/text.hpp"
#include "support/json.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"
#include "support/xml.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

auto is_lon_lat(Coordinate at) { return ElementsAre(DoubleNear(at.lon, 2e-7), DoubleNear(at.lat, 2e-7)); }

class RouteOutput : public testing::Test {
  protected:
    std::string output(std::string_view stops, const std::vector<std::string>& arguments) const {
        return output_of(map.osm_route(stops, arguments, {folder.path()}));
    }

    TempFolder folder;
    Sketch sketch = Sketch(R"(
        a 1 b - c
                |
                d 2 e
                    f)")
                        .ways("abc", "name=High Street")
                        .ways("cd", "name=Mill Lane|access=private")
                        .ways("de", "name=Quay")
                        .ways("ef", "highway=steps");
    SketchMap map{sketch};
};

TEST_F(RouteOutput, TextHasTheLengthTheRoadsInOrderAndTheNotices) {
    const Outcome outcome = map.osm_route("12");
    EXPECT_THAT(output_of(outcome),
                AllOf(HasSubstr("300 m"), ContainsRegex("High Street.*Mill Lane.*Quay"), HasSubstr("private")));
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(map.osm_route("12").out, outcome.out);
}

TEST_F(RouteOutput, JsonIsOsrmsResponse) {
    const Json json(output("12", {"--format", "json", "--algorithm", "dijkstra"}));
    const Json route = json["routes"][0];
    const Cost cost = map.route("12").cost;
    EXPECT_EQ(json["code"].text(), "Ok");
    EXPECT_NEAR(route["distance"].number(), 300, 0.1);
    EXPECT_NEAR(route["duration"].number(), cost.seconds, 0.051);
    EXPECT_NEAR(route["weight"].number(), cost.weight, 0.051);
    EXPECT_EQ(route["geometry"]["type"].text(), "LineString");
    EXPECT_THAT(route["geometry"]["coordinates"][0].numbers(), is_lon_lat(sketch.at('1')));
    EXPECT_THAT(json["waypoints"][1]["location"].numbers(), is_lon_lat(sketch.at('2')));
    EXPECT_EQ(json["waypoints"][1]["name"].text(), "Quay");
    EXPECT_THAT(route["legs"][0]["annotation"]["nodes"].numbers(), ElementsAre('a', 'b', 'c', 'd', 'e'));
    EXPECT_THAT(route["legs"][0]["annotation"]["ways"].numbers(),
                ElementsAre(sketch.way_id("abc"), sketch.way_id("abc"), sketch.way_id("cd"), sketch.way_id("de")));
    EXPECT_THAT(json["notices"][0].text(), HasSubstr("Mill Lane"));
    EXPECT_EQ(json["search"]["algorithm"].text(), "dijkstra");
    EXPECT_GT(json["search"]["settled"].number(), 0);
}

TEST_F(RouteOutput, JsonHasALegForEachPairOfPointsAndSaysWhereABikeIsPushed) {
    const Json legs = Json(output("adf", {"--format", "json", "--profile", "bike"}))["routes"][0]["legs"];
    EXPECT_EQ(legs.items().size(), 2U);
    std::vector<std::string> steps;
    for (const Json& step : legs[1]["steps"].items()) steps.push_back(step["name"].text() + ": " + step["mode"].text());
    EXPECT_THAT(steps, AllOf(Contains("Quay: cycling"), Contains("ef: pushing bike")));
}

TEST_F(RouteOutput, GeoJsonGpxAndSvgDrawTheRoute) {
    const Json collection(output("12", {"--format", "geojson"}));
    EXPECT_EQ(collection["type"].text(), "FeatureCollection");
    const std::vector<Json> line = collection["features"][0]["geometry"]["coordinates"].items();
    const std::vector<XmlElement> track = xml_elements(output("12", {"--format", "gpx"}), "trkpt");
    const std::vector<Coordinate> expected = sketch.points("1bcd2");
    ASSERT_EQ(line.size(), expected.size());
    ASSERT_EQ(track.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_THAT(line[i].numbers(), is_lon_lat(expected[i]));
        EXPECT_THAT((std::array{std::stod(track[i].attributes.at("lon")), std::stod(track[i].attributes.at("lat"))}),
                    is_lon_lat(expected[i]));
    }
    const std::string svg = output("12", {"--format", "svg"});
    EXPECT_GE(xml_elements(svg, "path").size(), 2U);
    EXPECT_THAT(svg, AllOf(HasSubstr("OpenStreetMap contributors"), Not(HasSubstr("nan"))));
}

TEST_F(RouteOutput, ARouteThatGoesNowhereIsValidInEveryFormat) {
    EXPECT_THAT(output("11", {}), HasSubstr("0 m"));
    EXPECT_EQ(Json(output("11", {"--format", "json"}))["routes"][0]["distance"].number(), 0);
    EXPECT_EQ(Json(output("11", {"--format", "geojson"}))["features"][0]["geometry"]["coordinates"].items().size(), 2U);
    EXPECT_EQ(xml_elements(output("11", {"--format", "gpx"}), "wpt").size(), 2U);
    EXPECT_THAT(xml_elements(output("11", {"--format", "svg"}), "title").at(0).text, HasSubstr("0 m"));
}

TEST_F(RouteOutput, NearestGivesThePlaceOnTheRoad) {
    EXPECT_THAT(output("f", {"nearest"}), AllOf(HasSubstr("Quay"), HasSubstr("50 m")));
    const Json waypoint = Json(output("f", {"nearest", "--format", "json"}))["waypoints"][0];
    EXPECT_THAT(waypoint["location"].numbers(), is_lon_lat(sketch.at('e')));
    EXPECT_THAT(waypoint["nodes"].numbers(), ElementsAre('d', 'e'));
    EXPECT_EQ(Json(output("f", {"nearest", "--format", "geojson", "--number", "2"}))["features"].items().size(), 2U);
    EXPECT_EQ(xml_elements(output("f", {"nearest", "--format", "gpx", "--profile", "foot"}), "wpt").at(0).text, "ef");
}

TEST_F(RouteOutput, ATraceHasEachSettledVertex) {
    const auto settled = static_cast<std::size_t>(
        Json(output("12", {"--format", "json", "--trace", "a.csv"}))["search"]["settled"].number());
    const std::string csv = read_file(folder / "a.csv");
    const std::vector<std::string_view> rows = split(trimmed(csv), '\n');
    ASSERT_EQ(rows.size(), settled + 1);
    EXPECT_THAT(std::string(rows.front()), HasSubstr("vertex,cost,bound,total,predecessor"));
    EXPECT_EQ(split(rows.back(), ',').size(), split(rows.front(), ',').size());

    output("12", {"--trace", "a.GeoJSON"});
    EXPECT_EQ(Json(read_file(folder / "a.GeoJSON"))["features"].items().size(), settled + 1);
    output("12", {"--trace", "a.svg"});
    EXPECT_GT(xml_elements(read_file(folder / "a.svg"), "path").size(),
              xml_elements(output("12", {"--format", "svg"}), "path").size());
}

TEST(TiedRouteOutput, GivesTheCountAndAtMostTheLimit) {
    const TestMap grid(grid_map(40, 40));
    const auto output = [&](const char* to, std::vector<std::string> words) {
        words.insert(words.begin(), {"osm-route", "--map", grid.map_file(), "--shortest", "--all-shortest", "0,0", to});
        return output_of(run(words));
    };
    const char* const three_blocks = "0.0026985,0.0026985";
    const Json json(output(three_blocks, {"--format", "json"}));
    EXPECT_EQ(json["ties"]["count"].number(), 20);
    EXPECT_EQ(json["routes"].items().size(), 10U);
    EXPECT_EQ(xml_elements(output(three_blocks, {"--format", "gpx", "--limit", "3"}), "trk").size(), 3U);
    EXPECT_THAT(output(three_blocks, {}), HasSubstr("20 routes"));
    EXPECT_THAT(output("0.035,0.035", {}), HasSubstr("64 bits"));
    EXPECT_TRUE(Json(output("0.035,0.035", {"--format", "json"}))["ties"]["count"].is_null());
}

TEST(OddNames, StayTextInEveryFormat) {
    const std::string name = R"(</name><script>"{0}" %s \ & Ōtāhuhu 道)";
    const SketchMap map(
        Sketch("a - b - c - d").ways("ab cd", "name=" + name).ways("bc", "access=private|name=" + name));
    const auto output = [&](const char* format) { return output_of(map.osm_route("ad", {"--format", format})); };
    EXPECT_THAT(output("text"), HasSubstr(name));
    EXPECT_EQ(Json(output("json"))["routes"][0]["legs"][0]["steps"][0]["name"].text(), name);
    EXPECT_EQ(Json(output("geojson"))["features"][1]["properties"]["name"].text(), name);
    EXPECT_EQ(xml_elements(output("gpx"), "wpt").at(0).text, name);
    for (const char* format : {"gpx", "svg"}) EXPECT_TRUE(xml_elements(output(format), "script").empty());
}

TEST(OddNames, ControlCharactersNeverReachTheTerminal) {
    const std::string name = "one\rtwo\nthree\u009b2J";
    const SketchMap map(Sketch("a - b").ways("ab", "name=" + name));
    for (const Outcome& outcome : {map.osm_route("ab"), map.osm_route("a", {"nearest"})}) {
        EXPECT_THAT(output_of(outcome), AllOf(HasSubstr("three"), Not(ContainsRegex("\r|two\n|\u009b"))));
    }
    EXPECT_EQ(Json(output_of(map.osm_route("ab", {"--format", "json"})))["waypoints"][0]["name"].text(), name);
}

TEST(GeoJson, ALineIsCutAtTheAntimeridian) {
    const SketchMap map(Sketch("a ----- b", "ab", {-17, 179.999}));
    const Json geometry = Json(output_of(map.osm_route("ab", {"--format", "geojson"})))["features"][0]["geometry"];
    EXPECT_EQ(geometry["type"].text(), "MultiLineString");
    EXPECT_THAT(geometry["coordinates"][0][1].numbers(), is_lon_lat({-17, 180}));
    EXPECT_THAT(geometry["coordinates"][1][0].numbers(), is_lon_lat({-17, -180}));
}

}  // namespace
}  // namespace osmroute::test
