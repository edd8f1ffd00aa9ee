#include <gmock/gmock.h>

#include "support/server.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::SizeIs;
using testing::StartsWith;

class ServerTable : public testing::Test {
  protected:
    [[nodiscard]] std::string url(const std::string& service, std::string_view stops,
                                  const std::string& options) const {
        return "/" + service + "/v1/driving/" + in_url(map.sketch().points(stops)) + "?" + options;
    }
    [[nodiscard]] Json table(std::string_view stops, const std::string& options = "") const {
        return server.ok(url("table", stops, options));
    }

    SketchMap map{Sketch(R"(
        1
        a - b 2 c - d       x - y
            |   |
            e - f)",
                         "ab b>c cd cfeb xy")};
    RunningServer server{map.map_file()};
};

TEST_F(ServerTable, HasTheCostsOfTheRoutes) {
    constexpr std::string_view kStops = "a2de";
    for (const std::string options : {"", "algorithm=astar", "shortest=true"}) {
        const Json answer = table(kStops, options + "&annotations=distance,duration");
        for (std::size_t from = 0; from < kStops.size(); ++from) {
            for (std::size_t to = 0; to < kStops.size(); ++to) {
                const Json route = server.ok(
                    url("route", std::string{kStops[from], kStops[to]}, options + "&overview=false"))["routes"][0];
                EXPECT_EQ(answer["durations"][from][to].number(), route["duration"].number());
                EXPECT_EQ(answer["distances"][from][to].number(), route["distance"].number());
            }
        }
    }
}

TEST_F(ServerTable, HasOnlyWhatIsAskedFor) {
    EXPECT_FALSE(table("ad").has("distances"));
    EXPECT_FALSE(table("ad").has("fallback_speed_cells"));
    const Json part = table("abd", "sources=2&destinations=1;0;1&annotations=distance");
    EXPECT_FALSE(part.has("durations"));
    ASSERT_THAT(part["distances"].items(), SizeIs(1));
    EXPECT_THAT(part["distances"][0].numbers(),
                ElementsAre(DoubleNear(400, 1), DoubleNear(500, 1), DoubleNear(400, 1)));
    EXPECT_EQ(part["sources"][0]["name"].text(), "cd");
    EXPECT_THAT(part["destinations"].items(), SizeIs(3));
    const Json bare = table("ad", "skip_waypoints=true&sources=all");
    EXPECT_FALSE(bare.has("sources") || bare.has("destinations"));
}

TEST_F(ServerTable, FallsBackOnTheStraightLineAndScales) {
    EXPECT_TRUE(table("1x", "snapping=any")["durations"][0][1].is_null());
    const std::string options = "snapping=any&annotations=duration,distance&sources=0&fallback_speed=10&scale_factor=2";
    const Json answer = table("1bx", options);
    EXPECT_THAT(answer["durations"][0].numbers(),
                ElementsAre(0, DoubleNear(2 * map.route("ab").cost.seconds, 0.1), DoubleNear(100.5, 0.1)));
    EXPECT_NEAR(answer["distances"][0][2].number(), 502.5, 0.3);
    ASSERT_THAT(answer["fallback_speed_cells"].items(), SizeIs(1));
    EXPECT_THAT(answer["fallback_speed_cells"][0].numbers(), ElementsAre(0, 2));
    EXPECT_NEAR(table("1bx", options + "&fallback_coordinate=snapped")["distances"][0][2].number(), 500, 0.3);
}

TEST_F(ServerTable, NamesTheCoordinateAndNotTheRowOrColumn) {
    for (const std::string sides : {"sources=2&destinations=0", "sources=0&destinations=2"}) {
        EXPECT_EQ(server.error(url("table", "ab1", sides + "&radiuses=;;5")),
                  "NoSegment: Could not find a matching segment for coordinate 2");
    }
}

TEST_F(ServerTable, RefusesBadOptionsByName) {
    for (const std::string option : {"sources=2", "fallback_speed=0", "scale_factor=-1"}) {
        EXPECT_THAT(server.error(url("table", "ad", option)),
                    StartsWith("InvalidOptions: " + option.substr(0, option.find('='))));
    }
    EXPECT_THAT(server.error(url("table", "ad", "annotations=speed")), StartsWith("InvalidQuery: annotations"));
    EXPECT_THAT(server.error(url("table", "ad", "destinations=")), StartsWith("InvalidQuery: destinations"));
    EXPECT_THAT(server.error(url("table", "ad", "steps=true")), StartsWith("InvalidQuery: 'steps'"));
}

TEST_F(ServerTable, AnIsochroneIsTheCommandLines) {
    const auto served = [&](const std::string& options) {
        return replaced(server.get(url("isochrone", "2", options)).body, R"("code":"Ok",)", "") + '\n';
    };
    EXPECT_EQ(served("minutes=0.2,1"), output_of(map.osm_route("2", {"isochrone", "--minutes", "0.2,1"})));
    EXPECT_EQ(served("kilometres=0.2&direction=to&streets=true"),
              output_of(map.osm_route("2", {"isochrone", "--km", "0.2", "--reverse", "--streets"})));
}

TEST_F(ServerTable, AnIsochroneRefusesWhatItCannotHonour) {
    EXPECT_THAT(server.error(url("isochrone", "a", "")), StartsWith("InvalidOptions: minutes"));
    EXPECT_THAT(server.error(url("isochrone", "a", "minutes=1e9")), StartsWith("InvalidValue: minutes"));
    EXPECT_THAT(server.error(url("isochrone", "a", "minutes=1&bearings=0,10")), StartsWith("InvalidValue: bearings"));
    EXPECT_THAT(server.error(url("isochrone", "1", "minutes=1&radiuses=5")), StartsWith("NoSegment"));
}

}  // namespace
}  // namespace osmroute::test
