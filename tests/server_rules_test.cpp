#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "support/server.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr double kDirect = 300;
constexpr double kDetour = 500;

/// The street bc has a reason to be closed under each option, and befc leads round it.
Sketch town() {
    Sketch sketch(R"(
        a - b 1 c - d       x - y
            |   |
            e - f)",
                  "ab bc cd befc xy");
    sketch.ways("bc",
                "toll=yes|maxheight=3|maxwidth=2.2|maxlength=8|maxweight=5|"
                "motor_vehicle:conditional=no @ (07:00-09:00)");
    return sketch;
}

/// GeoJSON for a small square.
std::string square_around(Coordinate at) {
    constexpr double kHalf = 1e-4;
    return fmt::format(R"({{"type":"Polygon","coordinates":[[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}],[{0},{1}]]]}})",
                       at.lon - kHalf, at.lat - kHalf, at.lon + kHalf, at.lat + kHalf);
}

std::string area_option(std::string_view geojson) {
    std::string option = "avoid_area=";
    for (const char c : geojson) option += c == ' ' ? "+" : fmt::format("%{:02X}", c);
    return option;
}

double distance_in(const Json& answer) { return answer["routes"][0]["distance"].number(); }

class ServerRules : public testing::Test {
  protected:
    [[nodiscard]] std::string url(const std::string& service, std::string_view stops,
                                  const std::string& options = "") const {
        return "/" + service + "/v1/car/" + in_url(map.sketch().points(stops)) + "?" + options;
    }
    [[nodiscard]] Reply post_route(const std::string& members) const {
        return server.post("/route/v1/car",
                           fmt::format(R"({{"coordinates":"{}",{}}})", in_url(map.sketch().points("ad")), members));
    }
    [[nodiscard]] double way(std::string_view name) const { return static_cast<double>(map.sketch().way_id(name)); }

    SketchMap map{town()};
    RunningServer server{map.map_file(), "--max-table-size 30"};
    std::string square = square_around(map.sketch().at('1'));
};

TEST_F(ServerRules, EachOptionBendsRoutesTablesAndTrips) {
    for (const std::string& options : std::vector<std::string>{
             "exclude=toll", "avoid=ferry,toll", "exclude=toll&avoid=none", "height=3.1", "width=2.3", "length=9",
             "weight=6", "depart=2027-03-01T08:00", area_option(square), area_option(replaced(square, ":", ": "))}) {
        SCOPED_TRACE(options);
        EXPECT_NEAR(distance_in(server.ok(url("route", "ad", options))), kDetour, 2);
        const Json table = server.ok(url("table", "ad", options + "&annotations=distance"));
        EXPECT_NEAR(table["distances"][0][1].number(), kDetour, 2);
        EXPECT_NEAR(server.ok(url("trip", "ad", options))["trips"][0]["distance"].number(), 2 * kDetour, 4);
    }
    for (const std::string options : {"", "exclude=none", "exclude=motorway,ferry,tunnel,unpaved",
                                      "height=3&width=2.2&length=8&weight=5", "depart=2027-03-01T10:00"}) {
        EXPECT_NEAR(distance_in(server.ok(url("route", "ad", options))), kDirect, 2) << options;
    }
}

TEST_F(ServerRules, ApplyToNearestAndIsochrones) {
    EXPECT_EQ(server.ok(url("nearest", "1"))["waypoints"][0]["way"].number(), way("bc"));
    EXPECT_NE(server.ok(url("nearest", "1", "exclude=toll"))["waypoints"][0]["way"].number(), way("bc"));
    const std::string reach = url("isochrone", "a", "kilometres=0.3");
    const Reply ruled = server.get(reach + "&height=4");
    EXPECT_EQ(ruled.status, 200);
    EXPECT_NE(ruled.body, server.get(reach).body);
}

TEST_F(ServerRules, AreReadFromAPost) {
    for (const std::string& members :
         std::vector<std::string>{R"("avoid_area":)" + square, R"("exclude":["ferry","toll"])", R"("height":3.5)",
                                  R"("depart":"2027-03-01 08:00")"}) {
        EXPECT_NEAR(distance_in(post_route(members).json()), kDetour, 2) << members;
    }
    EXPECT_THAT(post_route(R"("avoid_area":[1,2])").json()["message"].text(), StartsWith("avoid_area: it is not Geo"));
    std::string ring;
    for (int i = 0; i < 10'000; ++i) ring += "[0,0],";
    const Json refusal = post_route(R"("avoid_area":{"type":"Polygon","coordinates":[[)" + ring + "[0,0]]]}").json();
    EXPECT_EQ(refusal["code"].text(), "TooBig");
    EXPECT_THAT(refusal["message"].text(), StartsWith("avoid_area: it has 10001 points"));
}

TEST_F(ServerRules, ErrorsNameTheOption) {
    for (const auto& [options, start] : std::vector<std::pair<std::string, std::string>>{
             {"avoid=toll,hills", "InvalidValue: avoid: 'hills' is not one of toll,"},
             {"height=tall", "InvalidQuery: height"},
             {"width=0", "InvalidOptions: width"},
             {"length=201", "InvalidOptions: length"},
             {"weight=7500", "InvalidOptions: weight"},
             {"depart=soon", "InvalidValue: depart: 'soon' is not a departure"},
             {"depart=2027-02-30T08:00", "InvalidValue: depart: there is no date"},
             {"avoid_area=here", "InvalidValue: avoid_area: it is not GeoJSON"},
             {area_option(R"({"type":"Polygon","coordinates":[[[0,0],[1,1],[1,0],[0,1],[0,0]]]})"),
              "InvalidValue: avoid_area: polygon 1"},
             {"exclude=toll&algorithm=index", "InvalidValue: algorithm"}}) {
        EXPECT_THAT(server.error(url("route", "ad", options)), StartsWith(start));
    }
    EXPECT_THAT(server.error(url("isochrone", "a", "minutes=1&direction=to&depart=2027-03-01T08:00")),
                StartsWith("InvalidValue: depart"));
    for (const std::string service : {"route", "table", "trip", "explain"}) {
        EXPECT_EQ(server.error(url(service, "a1", area_option(square))),
                  "NoSegment: avoid_area: a closed area contains coordinate 1");
    }
    EXPECT_THAT(server.error(url("route", "ax", "snapping=any")),
                AllOf(StartsWith("NoRoute"), EndsWith("the explain service")));
}

TEST_F(ServerRules, OnlyThoseThatNoIndexServesLimitATable) {
    const std::string stops = std::string(15, 'a') + std::string(15, 'd');
    const Json table = server.ok(url("table", stops, "exclude=toll&height=4&annotations=distance"));
    EXPECT_NEAR(table["distances"][0][29].number(), kDetour, 2);
    EXPECT_THAT(server.error(url("table", stops, area_option(square))), StartsWith("TooBig: avoid_area"));
    EXPECT_THAT(server.error(url("trip", stops, "depart=2027-03-01T08:00")), StartsWith("TooBig: depart"));
    EXPECT_EQ(server.ok("/info")["limits"]["searched_pairs"].number(), 600);
}

TEST_F(ServerRules, ExplainSaysWhatIsInTheWay) {
    const auto about = [&](std::string_view name, const std::string& more = "") {
        return server.ok(url("explain", "ad", fmt::format("way={}&{}", map.sketch().way_id(name), more)));
    };
    EXPECT_EQ(server.ok(url("explain", "ad"))["verdict"].text(), "routed");
    EXPECT_EQ(server.ok(url("explain", "ax"))["obstacles"][0]["kind"].text(), "gap");
    EXPECT_EQ(about("bc")["verdict"].text(), "way_taken");
    EXPECT_NEAR(about("befc")["extra"]["distance"].number(), kDetour - kDirect, 2);
    const Json closed = about("bc", "height=4");
    EXPECT_EQ(closed["verdict"].text(), "way_closed");
    EXPECT_EQ(closed["obstacles"][0]["osm_id"].number(), way("bc"));
    EXPECT_EQ(closed["obstacles"][0]["tags"]["maxheight"].text(), "3");
    EXPECT_EQ(server.metric(R"(osmroute_requests_total{endpoint="explain",status="200"})"), 5);

    EXPECT_THAT(server.error(url("explain", "abd")), StartsWith("InvalidOptions: coordinates"));
    EXPECT_THAT(server.error(url("explain", "ad", "way=bc")), StartsWith("InvalidQuery: way"));
    EXPECT_THAT(server.error(url("explain", "ad", "way=987654")), HasSubstr("InvalidValue: way: way 987654 is not"));
    EXPECT_THAT(server.error(url("explain", "ad", "bearings=90,10;")), StartsWith("InvalidValue: bearings"));
}

TEST_F(ServerRules, LiveSpeedsAreTakenUpWithNoFailedRequest) {
    const TempFolder folder;
    std::atomic<int> failures = 0;
    const auto load = [&](const std::stop_token& stop, const std::string& options) {
        for (HttpClient client = server.connect(); !stop.stop_requested();)
            failures += client.get(url("route", "ad", options)).status != 200;
    };
    const auto update = [&](const std::string& speeds, int maps_taken) {
        const std::jthread small(load, "");
        const std::jthread costly(load, "exclude=ferry");
        output_of(run({"osm-prep", "update", map.map_file(), "--speeds", folder.write("speeds.csv", speeds)}));
        wait_until([&] { return server.metric("osmroute_maps_taken_total") == maps_taken; });
    };
    update(fmt::format("{},{},1\n", int{'b'}, int{'c'}), 1);
    EXPECT_NEAR(distance_in(server.ok(url("route", "ad"))), kDetour, 2);
    EXPECT_NEAR(distance_in(server.ok(url("route", "ad", "exclude=ferry"))), kDetour, 2);
    update("", 2);
    EXPECT_NEAR(distance_in(server.ok(url("route", "ad"))), kDirect, 2);
    EXPECT_EQ(failures, 0);
}

}  // namespace
}  // namespace osmroute::test
