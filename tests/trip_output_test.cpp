#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/server.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

/// A one-way ring, so that each kind of trip has one best order.
class TripOutput : public testing::Test {
  protected:
    [[nodiscard]] Outcome trip(std::string_view stops, std::vector<std::string> words = {}) const {
        std::string csv = "name,lat,lon\n";
        for (const char stop : stops) {
            const Coordinate at = map.sketch().at(stop);
            csv += fmt::format("{},{:.7f},{:.7f}\n", stop == '3' ? "\"=<b>,\x1b\"" : fmt::format("shop {}", stop),
                               at.lat, at.lon);
        }
        words.insert(words.begin(), {"trip", folder.write("stops.csv", csv)});
        return map.osm_route("", words);
    }

    [[nodiscard]] std::string url(std::string_view stops, const std::string& options = "") const {
        return "/trip/v1/driving/" + in_url(map.sketch().points(stops)) + "?" + options;
    }

    /// The stops as an answer visits them, and the number of its legs.
    static std::string visits(std::string_view stops, const Json& answer) {
        std::string order(stops.size(), '?');
        for (std::size_t i = 0; i < stops.size(); ++i)
            order.at(static_cast<std::size_t>(answer["waypoints"][i]["waypoint_index"].number())) = stops[i];
        return fmt::format("{} in {}", order, answer["trips"][0]["legs"].items().size());
    }

    SketchMap map{Sketch(R"(
        a 1 - 2 - 3 - 4 b      x 5 y
        |               |
        d - - - - - - - c)",
                         "a>b b>c c>d d>a xy")};
    TempFolder folder;
};

TEST_F(TripOutput, TheCommandAndTheServerGiveEachKindOfTrip) {
    const RunningServer server(map.map_file());
    const auto both = [&](std::vector<std::string> words, const std::string& options) {
        words.emplace_back("--format=json");
        std::string answer = visits("2413", Json(output_of(trip("2413", words))));
        EXPECT_EQ(visits("2413", server.ok(url("2413", options))), answer);
        return answer;
    };
    EXPECT_EQ(both({}, ""), "2341 in 4");
    EXPECT_EQ(both({"--from-first"}, "source=first&destination=any"), "2341 in 4");
    EXPECT_EQ(both({"--to-last"}, "destination=last"), "3412 in 4");
    EXPECT_EQ(both({"--from-first", "--to-last"}, "source=first&destination=last"), "2413 in 4");
    EXPECT_EQ(both({"--one-way"}, "roundtrip=false"), "1234 in 3");
    EXPECT_EQ(both({"--one-way", "--from-first"}, "roundtrip=false&source=first"), "2341 in 3");
    EXPECT_EQ(both({"--one-way", "--to-last"}, "roundtrip=false&destination=last"), "4123 in 3");
    EXPECT_EQ(both({"--one-way", "--from-first", "--to-last"}, "roundtrip=false&source=first&destination=last"),
              "2413 in 3");
}

TEST_F(TripOutput, TextListsTheStopsAndDirectionsOnRequest) {
    const std::string text = output_of(trip("2413"));
    EXPECT_THAT(text, AllOf(StartsWith("1.0 km"), ContainsRegex("shop 2.*<b>.*shop 4.*shop 1.*back to shop 2"),
                            Not(HasSubstr("\x1b")), Not(HasSubstr("Head"))));
    EXPECT_THAT(output_of(trip("2413", {"--directions"})), HasSubstr("Head east"));
}

TEST_F(TripOutput, CsvHasARowForEachVisit) {
    EXPECT_THAT(
        output_of(trip("2413", {"--format=csv"})),
        testing::MatchesRegex("order,point,name,lat,lon,distance_m,duration_s,total_distance_m,total_duration_s\n"
                              "1,1,shop 2,[^\n]*,0.0,0.0,0.0,0.0\n2,4,\"'=<b>,[^\n]*\n3,2,shop 4,[^\n]*\n"
                              "4,3,shop 1,[^\n]*\n5,1,shop 2,[^\n]*,(99[89]|100[01])\\.[0-9],[0-9.]*\n"));
}

TEST_F(TripOutput, DrawingsHoldTheRouteAndEachStopOnce) {
    const std::vector<Json> features = Json(output_of(trip("2413", {"--format=geojson"})))["features"].items();
    ASSERT_THAT(features, SizeIs(5));
    EXPECT_NEAR(features[0]["properties"]["distance_m"].number(), 1000, 2);
    EXPECT_EQ(features[3]["properties"]["name"].text(), "shop 4");
    EXPECT_EQ(features[3]["properties"]["order"].number(), 3);
    EXPECT_EQ(features[3]["properties"]["point"].number(), 2);
    EXPECT_THAT(output_of(trip("2413", {"--format=gpx"})), ContainsRegex("shop 2.*=&lt;b&gt;.*shop 4.*shop 1.*<trk>"));
    EXPECT_THAT(output_of(trip("2413", {"--format=svg"})), AllOf(HasSubstr(">4</text>"), Not(HasSubstr(">5</text>"))));
}

TEST_F(TripOutput, TheCommandNamesTheLineOfABadStop) {
    EXPECT_THAT(refusal_of(1, trip("1254")), HasSubstr("stops.csv, line 4: point 3 "));
    EXPECT_THAT(refusal_of(1, trip("12", {"--max-snap=0", "--profile=car", "--columns=lon,lat"})), HasSubstr("line 2"));
    EXPECT_THAT(refusal_of(2, trip("1")), HasSubstr("from 2 to 1000 stops"));
    EXPECT_THAT(refusal_of(2, trip(std::string(1001, '1'))), HasSubstr("more than 1,000"));
    EXPECT_THAT(refusal_of(2, map.osm_route("12", {"--one-way"})), HasSubstr("--one-way"));
}

TEST_F(TripOutput, TheServerTakesOsrmsOptionsAndKeepsItsOrderOfKeys) {
    const RunningServer server(map.map_file());
    EXPECT_THAT(server.get(url("21")).body,
                ContainsRegex(R"("waypoints":.."waypoint_index":0,"distance":[^,]*,"name":"[^"]*","location":[^"]*)"
                              R"("hint":"","trips_index":0.,)"));
    EXPECT_FALSE(server.ok(url("21", "skip_waypoints=true")).has("waypoints"));
    EXPECT_FALSE(server.ok(url("21", "overview=false"))["trips"][0].has("geometry"));
    const Json leg = server.ok(
        url("21", "steps=true&annotations=nodes,speed&geometries=geojson&approaches=curb;"))["trips"][0]["legs"][0];
    EXPECT_THAT(leg["annotation"]["nodes"].numbers(), ElementsAre('a', 'b', 'c', 'd', 'a', 'b'));
    EXPECT_THAT(leg["annotation"]["speed"].numbers(), SizeIs(5));
    EXPECT_EQ(leg["steps"][0]["geometry"]["type"].text(), "LineString");
    EXPECT_NEAR(server.ok(url("21", "bearings=;270,10"))["waypoints"][1]["distance"].number(), 100, 1);

    std::string points;
    for (const Coordinate at : map.sketch().points("241")) points += fmt::format(",[{},{}]", at.lon, at.lat);
    const std::string body = R"({"roundtrip": false, "source": "first", "coordinates": [)" + points.substr(1) + "]}";
    EXPECT_EQ(visits("241", server.post("/trip/v1/driving", body).json()), "241 in 2");
}

TEST_F(TripOutput, TheServerRefusesWithOsrmsCodes) {
    const RunningServer server(map.map_file(), "--max-points 4");
    EXPECT_THAT(server.error(url("1254")), AllOf(StartsWith("NoTrips"), HasSubstr("coordinate 2")));
    EXPECT_EQ(server.error(url("21", "bearings=;270,10&radiuses=;20")),
              "NoSegment: Could not find a matching segment for coordinate 1");
    EXPECT_THAT(server.error(url("1")), StartsWith("InvalidOptions"));
    EXPECT_THAT(server.error(url("12341")), StartsWith("TooBig"));
    EXPECT_THAT(server.error(url("12", "source=last")), StartsWith("InvalidQuery: source"));
}

}  // namespace
}  // namespace osmroute::test
