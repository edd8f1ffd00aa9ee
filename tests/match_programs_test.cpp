// Trace files for osm-route match, and the server's match service.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "format/trace_file.hpp"
#include "support/server.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class MatchPrograms : public testing::Test {
  protected:
    /// `form` has {0} for the latitude, {1} for the longitude and {2} for the second.
    [[nodiscard]] std::string each(std::string_view marks, std::string_view form,
                                   std::string_view between = "\n") const {
        std::string text;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const Coordinate at = map_.sketch().at(marks[i]);
            text += std::string(i > 0 ? between : "") + fmt::format(fmt::runtime(form), at.lat, at.lon, 10 + 9 * i);
        }
        return text;
    }

    [[nodiscard]] std::string segment(std::string_view marks) const {
        return "<trkseg>\n" + each(marks, R"(<trkpt lat="{}" lon="{}"><time>2027-03-01T08:15:{}Z</time></trkpt>)") +
               "</trkseg>";
    }

    [[nodiscard]] Outcome match(std::string_view content, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"match", folder_.write("trace", content)});
        return map_.osm_route("", options);
    }

    [[nodiscard]] std::string url(std::string_view marks, std::string_view options = "") const {
        return fmt::format("/match/v1/driving/{}?{}", in_url(map_.sketch().points(marks)), options);
    }

    SketchMap map_{Sketch(R"(
        a 1 b - c 2 d
            |   |
            e 3 f



          4)",
                          "ab bc cd befc")};
    TempFolder folder_;
};

TEST_F(MatchPrograms, EveryKindOfFileGivesTheSameAnswer) {
    const std::string expected = output_of(match("<gpx><trk>" + segment("1e3f2") + "</trk></gpx>"));
    EXPECT_THAT(expected, AllOf(HasSubstr("Matched 5 of 5 points in 1 part."),
                                HasSubstr(fmt::format("OSM ways: {} {} {}\n", map_.sketch().way_id("ab"),
                                                      map_.sketch().way_id("befc"), map_.sketch().way_id("cd")))));
    const std::string positions = each("1e3f2", "[{1},{0},12]", ",");
    for (const std::string& file : {
             "<g:gpx xmlns:g='x'><g:rte>" + each("1e3f2", "<g:rtept lon='{1}' lat='{0}'/>") + "</g:rte></g:gpx>",
             "<gpx><wpt lat='1' lon='2'/><trk>" + segment("1e3f2") + "</trk></gpx>",
             R"({"type":"LineString","coordinates":[)" + positions + "]}",
             "\xEF\xBB\xBF"
             R"({"type":"Feature","properties":{"coordTimes":[10,19,28,37,46]},)"
             R"("geometry":{"type":"LineString","coordinates":[)" +
                 positions + "]}}",
             R"({"type":"FeatureCollection","features":[)" +
                 each("1e3f2",
                      R"({{"properties":{{"time":{2}}},"geometry":{{"type":"Point","coordinates":[{1},{0}]}}}})", ",") +
                 "]}",
             "lat,lon\n" + each("1e3f2", "{0},{1}"),
             "Date;Time;Longitude;Latitude\r\n" + each("1e3f2", "2027-03-01;08:15:{2};{1};{0}", "\r\n"),
         }) {
        EXPECT_EQ(output_of(match(file)), expected) << file;
    }
}

TEST_F(MatchPrograms, TracksAndSegmentsStayApartInEveryFormat) {
    const std::string file =
        "<gpx><trk>" + segment("1b") + segment("e3") + "</trk><trk>" + segment("c2") + "</trk></gpx>";
    const Json json(output_of(match(file, {"--format", "json"})));
    EXPECT_EQ(json["matchings"].items().size(), 3U);
    EXPECT_EQ(json["tracepoints"][4]["matchings_index"].number(), 2);
    const Json lines(output_of(match(file, {"--format", "geojson"})));
    EXPECT_THAT(lines["features"][1]["properties"]["ways"].numbers(), ElementsAre(map_.sketch().way_id("befc")));
    EXPECT_THAT(output_of(match(output_of(match(file, {"--format", "gpx"})))), HasSubstr("in 3 parts"));
    EXPECT_THAT(output_of(match(file, {"--format", "svg"})), HasSubstr("matched route"));
    EXPECT_THAT(output_of(match("lat,lon,track\n" + each("1b", "{0},{1},A\n", "") + each("c2", "{0},{1},B"))),
                HasSubstr("in 2 parts"));
}

TEST_F(MatchPrograms, ABadFileGetsItsLineOrPoint) {
    for (const auto& [file, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {" \n", "is empty"},
             {"<gpx></gpx>", "has no points"},
             {"<kml/>", "line 1: this is <kml> and not <gpx>"},
             {"<gpx>\n<trk>\n<trkpt lat='48'", "line 3: the XML is damaged"},
             {"<gpx>\n<trkpt lat='48'/></gpx>", "line 2: the point needs lat and lon"},
             {"<gpx>\n\n<trkpt lat='98' lon='11'/></gpx>", "line 3: "},
             {"<gpx>\n<trkpt lat='48' lon='11'><time>noon</time></trkpt></gpx>", "line 2: 'noon' is not a time"},
             {"{\n\"type\": }", "line 2: this is not JSON"},
             {R"({"type":"LineString","coordinates":[[11,48],[11]]})", "point 2: the position is not"},
             {R"({"type":"Polygon","coordinates":[]})", "has no points"},
             {"lat,lon\n48,11\n", "has only 1 point"},
             {"lat,lon,time\n48,11,01/02/2027 08:15:00\n", "line 2: '01/02/2027 08:15:00' is not a time"},
             {"lat,lon,time\n48,11,9\n\n48,11,4\n", "line 4: point 2 (48,11) is 5 s earlier"},
         }) {
        EXPECT_THAT(refusal_of(2, match(file)), HasSubstr(message)) << file;
    }
    EXPECT_THAT(refusal_of(1, match("lat,lon\n1,2\n1,2.001\n")), HasSubstr("line 2: point 1 (1,2) has no road"));
}

TEST_F(MatchPrograms, GpxThroughAPipeIsToldToBeAFile) {
    EXPECT_THAT(refusal_of(2, run_shell("echo '<gpx></gpx>' | osm-route match - --map " + map_.map_file().string())),
                HasSubstr("by its file's name"));
}

TEST(TraceTimes, AreReadInTheirUsualForms) {
    for (const char* text :
         {"2027-03-01T08:15:00Z", "2027-03-01 08:15:00", "2027-03-01T10:15:00+02:00", "2027-03-01T02:45:00.000-0530",
          "2027/03/01 08:15:00", "1.3.2027 08:15:00", "2027-03-01T08:15", "1803888900", "1803888900000"}) {
        EXPECT_EQ(parse_time(text), 1803888900) << text;
    }
    EXPECT_EQ(parse_time("00:01:02.5"), 62.5);
    for (const char* text : {"01/02/03 08:15:00", "2027-13-01T08:15:00Z", "08:15:00 PM", "2027-03-01"})
        EXPECT_EQ(parse_time(text), std::nullopt) << text;
}

TEST_F(MatchPrograms, TheServerAnswersInOsrmsForm) {
    const RunningServer server(map_.map_file());
    const Json plain = server.ok(url("1e4f2", "timestamps=0;10;20;30;40&radiuses=5;5;5;5;5"));
    EXPECT_EQ(plain["matchings"][0]["legs"].items().size(), 3U);
    EXPECT_TRUE(plain["tracepoints"][2].is_null());
    EXPECT_EQ(plain["tracepoints"][3]["waypoint_index"].number(), 2);
    EXPECT_NEAR(plain["matchings"][0]["distance"].number(), 400, 2);

    const Json joined = server.ok(url("1e3f2", "waypoints=0;4&steps=true&annotations=nodes&geometries=geojson"));
    EXPECT_THAT(joined["matchings"][0]["legs"][0]["annotation"]["nodes"].numbers(),
                ElementsAre('a', 'b', 'e', 'f', 'c', 'd'));
    EXPECT_GT(joined["matchings"][0]["legs"][0]["steps"].items().size(), 2U);
    EXPECT_TRUE(joined["tracepoints"][1]["waypoint_index"].is_null());

    const auto parts = [&](const std::string& options) {
        return server.ok(url("1bc2", options))["matchings"].items().size();
    };
    EXPECT_EQ(parts("breaks=2&timestamps=5;9;0;5"), 2U);
    const std::string silent = url("1b32", "timestamps=0;5;900;915");
    EXPECT_EQ(server.ok(silent)["matchings"].items().size(), 2U);
    EXPECT_EQ(server.ok(silent + "&gaps=ignore")["matchings"].items().size(), 1U);
    EXPECT_EQ(parts("bearings=90,20;90,20;90,20;90,20"), 1U);
    EXPECT_TRUE(server.ok(url("1bbb2", "tidy=true"))["tracepoints"][2].is_null());
    EXPECT_FALSE(server.ok(url("1bbb2"))["tracepoints"][2].is_null());

    const std::string body = R"({"timestamps":[0,10,20],"coordinates":[)" + each("132", "[{1},{0}]", ",") + "]}";
    EXPECT_EQ(server.post("/match/v1/driving", body).body,
              server.get("/match/v1/driving/" + each("132", "{1},{0}", ";") + "?timestamps=0;10;20").body);
}

TEST_F(MatchPrograms, TheServerSaysWhatIsWrong) {
    const RunningServer server(map_.map_file(), "--max-trace-points 4");
    EXPECT_THAT(server.error(url("1")), HasSubstr("InvalidOptions: coordinates"));
    EXPECT_THAT(server.error(url("1e3f2")), HasSubstr("TooBig: coordinates"));
    EXPECT_THAT(server.error(url("12", "timestamps=1")), HasSubstr("InvalidOptions: timestamps: there are 1 for 2"));
    EXPECT_THAT(server.error(url("12", "timestamps=9;1")), HasSubstr("InvalidValue: timestamps: that of coordinate 1"));
    EXPECT_THAT(server.error(url("12", "gaps=no")), HasSubstr("InvalidQuery: gaps"));
    EXPECT_THAT(server.error(url("132", "waypoints=0;1")), HasSubstr("InvalidValue: waypoints"));
    EXPECT_THAT(server.error(url("142", "waypoints=0;1;2&radiuses=5;5;5")),
                HasSubstr("NoMatch: waypoints: coordinate 1"));
    EXPECT_THAT(server.error(url("12", "bearings=0,10;0,10")), HasSubstr("NoMatch"));
    EXPECT_THAT(server.error("/match/v1/driving/2,1;2.001,1"), HasSubstr("NoSegment"));
}

}  // namespace
}  // namespace osmroute::test
