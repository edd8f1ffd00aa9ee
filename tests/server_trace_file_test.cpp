// A trace file as the body of a request to match.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/server.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

class ServerTraceFile : public testing::Test {
  protected:
    /// `form` has {0} for the latitude, {1} for the longitude and {2} for the second.
    [[nodiscard]] std::string each(std::string_view marks, std::string_view form) const {
        std::string text;
        int second = 0;
        for (const Coordinate at : map_.sketch().points(marks))
            text += fmt::format(fmt::runtime(form), at.lat, at.lon, second += 10);
        return text;
    }

    [[nodiscard]] Reply match(std::string_view file, std::string_view options = "") const {
        return server_.post(fmt::format("/match/v1/driving/file{}", options), file);
    }

    [[nodiscard]] std::string error(std::string_view file, std::string_view options = "") const {
        const Json json = match(file, options).json();
        return json["code"].text() + ": " + json["message"].text();
    }

    SketchMap map_{Sketch("a 1 2 3 4 5 6 7 8 b", "ab")};
    RunningServer server_{map_.map_file(), "--max-trace-points 4"};
};

TEST_F(ServerTraceFile, OfEachKindGivesWhatItsPointsGiveInAUrl) {
    std::string points = each("147", "{1},{0};");
    std::string positions = each("147", "[{1},{0}],");
    points.pop_back();
    positions.pop_back();
    const std::string in_url = server_.get("/match/v1/driving/" + points + "?steps=true").body;
    for (const std::string& file : {"<gpx><trk>" + each("147", "<trkpt lat='{0}' lon='{1}'/>") + "</trk></gpx>",
                                    R"({"type":"LineString","coordinates":[)" + positions + "]}",
                                    "Longitude;Latitude\n" + each("147", "{1};{0}\n")}) {
        const Reply reply = match(file, "?steps=true");
        EXPECT_THAT(reply.body, testing::EndsWith(in_url.substr(1)));
        const Coordinate last = map_.sketch().at('7');
        EXPECT_THAT(reply.json()["trace"]["coordinates"][2].numbers(),
                    ElementsAre(testing::DoubleNear(last.lon, 1e-7), testing::DoubleNear(last.lat, 1e-7)));
    }
}

TEST_F(ServerTraceFile, IsThinnedOnlyWhenAskedAndKeepsItsTracksApart) {
    const std::string file = "lat,lon,track\n" + each("123", "{0},{1},A\n") + each("45678", "{0},{1},B\n");
    EXPECT_THAT(error(file), StartsWith("TooBig: The file has 8 points, and the most is 4; add thin=true"));
    const Json json = match(file, "?thin=true").json();
    EXPECT_EQ(json["trace"]["total_points"].number(), 8);
    EXPECT_EQ(json["trace"]["coordinates"].items().size(), 4U);
    EXPECT_EQ(json["tracepoints"][1]["matchings_index"].number(), 0);
    EXPECT_EQ(json["tracepoints"][2]["matchings_index"].number(), 1);
}

TEST_F(ServerTraceFile, ErrorsNameTheLineAndNoPath) {
    const std::string sound = "lat,lon\n" + each("12", "{0},{1}\n");
    EXPECT_THAT(error(""), StartsWith("InvalidValue: The file is empty"));
    EXPECT_THAT(error("<gpx>\n<trkpt lat='48'/></gpx>"), StartsWith("InvalidValue: The file, line 2: the point needs"));
    EXPECT_THAT(error(sound + "north,11\n"), StartsWith("InvalidValue: The file, line 4: 'north'"));
    EXPECT_THAT(error("lat,lon,time\n48,11,9\n\n48,11,4\n"), StartsWith("InvalidValue: The file, line 4: point 2"));
    EXPECT_THAT(error(sound, "?colour=red"), StartsWith("InvalidQuery: 'colour'"));
    EXPECT_THAT(error(sound, "?thin=yes"), StartsWith("InvalidQuery: thin"));
    EXPECT_THAT(error(sound, "?depart=2027-03-01T08:15"), StartsWith("InvalidValue: depart"));
}

}  // namespace
}  // namespace osmroute::test
