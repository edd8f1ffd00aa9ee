#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <set>
#include <thread>

#include "support/server_requests.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A map of one street of that name, for these profiles.
std::filesystem::path street_map(const TempFolder& folder, const std::string& file, const std::string& name,
                                 const std::string& profiles = "car") {
    const auto input =
        folder.write("in.osm", replaced(Sketch("a - b", "ab").data().xml(), R"("ab")", '"' + name + '"'));
    output_of(run({"osm-prep", input, "--profile", profiles, "-o", folder / file}));
    return folder / file;
}

std::string street_name(const Reply& reply) { return reply.json()["waypoints"][0]["name"].text(); }

TEST(Server, SaysWhyItCannotStart) {
    const RunningServer first = helsinki_server();
    const std::string map = prepared(helsinki());
    EXPECT_THAT(refusal_of(2, run({"osm-serve", map, "--port", std::to_string(first.port())})),
                HasSubstr("another --port"));
    EXPECT_THAT(refusal_of(2, run({"osm-serve", map, "--host", "nowhere"})), HasSubstr("not an IP address"));
    EXPECT_THAT(refusal_of(2, run({"osm-serve", map, "--cors", "a\r\nSet-Cookie: b"})), HasSubstr("--cors"));
    EXPECT_THAT(refusal_of(2, run({"osm-serve"})), HasSubstr("there is no map"));
}

TEST(Server, DescribesItsMap) {
    const Json info = helsinki_server().ok("/info");
    const MapInfo expected = Map(prepared(helsinki())).info();
    EXPECT_NEAR(info["extent"][0].number(), expected.extent.west, 1e-7);
    EXPECT_NEAR(info["extent"][3].number(), expected.extent.north, 1e-7);
    std::vector<std::string> travels;
    for (const Json& profile : info["profiles"].items()) travels.push_back(profile["travel"].text());
    EXPECT_THAT(travels, ElementsAre("driving", "driving", "cycling", "walking"));
    EXPECT_NEAR(info["profiles"][0]["example"][1][0].number(), expected.profiles[0].example[1].lon, 1e-7);
}

TEST(Server, KnowsProfilesByTheirUsualNames) {
    const RunningServer server = helsinki_server();
    const auto answer = [&](std::string_view name) {
        return server.get(replaced(std::string(kHelsinkiRoute), "driving", name)).body;
    };
    EXPECT_EQ(answer("driving"), answer("car"));
    EXPECT_EQ(answer("cycling"), answer("bike"));
    EXPECT_EQ(answer("bicycle"), answer("bike"));
    EXPECT_EQ(answer("walking"), answer("foot"));
    EXPECT_EQ(std::set({answer("car"), answer("truck"), answer("bike"), answer("foot")}).size(), 4);
}

TEST(Server, WithOneProfileTakesAnyNameButThatOfAnotherWayOfTravelling) {
    const TempFolder folder;
    const RunningServer server(street_map(folder, "map.roads", "Main", "truck"));
    EXPECT_EQ(server.get("/nearest/v1/whatever/11,48").status, 200);
    EXPECT_EQ(server.get("/nearest/v1/driving/11,48").status, 200);
    EXPECT_EQ(server.error("/nearest/v1/foot/11,48"), "InvalidValue: profile: the map has no 'foot'; it has truck");
}

TEST(Server, StreetNamesStayText) {
    const TempFolder folder;
    const RunningServer server(street_map(folder, "map.roads", "&lt;/script&gt;&quot;\\&#9;&#13;&#10;X: y\u202E"));
    const Reply reply = server.get("/route/v1/car/11,48;11.001,48?steps=true");
    EXPECT_EQ(street_name(reply), "</script>\"\\\t\r\nX: y\u202E");
    EXPECT_EQ(reply.json()["routes"][0]["legs"][0]["steps"][0]["name"].text(), street_name(reply));
    EXPECT_EQ(reply.body.find_first_of("\t\r\n"), std::string::npos);
    EXPECT_THAT(reply.header("Content-Type"), StartsWith("application/json"));
    EXPECT_EQ(reply.header("X-Content-Type-Options"), "nosniff");
}

TEST(Server, AnswersPipelinedRequestsInOrderAndClosesWhenAsked) {
    const RunningServer server = helsinki_server();
    HttpClient client = server.connect();
    client.send(
        fmt::format("GET {}?algorithm=astar HTTP/1.1\r\n\r\nHEAD /health HTTP/1.1\r\n\r\n"
                    "GET /nothing HTTP/1.1\r\n\r\nPUT /health HTTP/1.1\r\n\r\nGET /health HTTP/1.0\r\n\r\n",
                    kHelsinkiRoute));
    EXPECT_TRUE(client.receive().json().has("routes"));
    EXPECT_EQ(client.receive(false).status, 200);
    EXPECT_EQ(client.receive().status, 404);
    EXPECT_EQ(client.receive().status, 405);
    EXPECT_EQ(client.receive().header("Connection"), "close");
    EXPECT_TRUE(client.is_closed());
}

TEST(Server, TakesABodyInChunksAfterGivingLeave) {
    const RunningServer server = helsinki_server();
    HttpClient client = server.connect();
    client.send("POST /route/v1/car HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n");
    EXPECT_EQ(client.receive(false).status, 100);
    for (const char c : there_and_back(2)) client.send(fmt::format("1\r\n{}\r\n", c));
    client.send("0\r\n\r\n");
    EXPECT_EQ(client.receive().body, server.get(kHelsinkiRoute).body);
}

TEST(Server, AllowsOtherOriginsAsTold) {
    const RunningServer server = helsinki_server();
    HttpClient client = server.connect();
    client.send("OPTIONS /table/v1/car HTTP/1.1\r\n\r\n");
    EXPECT_THAT(client.receive().header("Access-Control-Allow-Headers"), HasSubstr("Content-Type"));
    constexpr std::string_view kOrigin = "Access-Control-Allow-Origin";
    EXPECT_EQ(client.get("/route/bad").header(kOrigin), "*");
    EXPECT_EQ(helsinki_server("--cors https://example.org").get(kHelsinkiRoute).header(kOrigin), "https://example.org");
    EXPECT_EQ(helsinki_server("--cors none").get(kHelsinkiRoute).header(kOrigin), "");
}

TEST(Server, RefusesWhatIsNotHttp) {
    const RunningServer server = helsinki_server();
    HttpClient client = server.connect();
    client.send("\x16\x03\x01 no HTTP\r\n\r\n");
    EXPECT_EQ(client.receive().status, 400);
    EXPECT_TRUE(client.is_closed());
}

TEST(Server, HoldsToItsLimitOnConnections) {
    const RunningServer server = helsinki_server("--max-connections 1");
    {
        HttpClient first = server.connect();
        EXPECT_EQ(first.get(kHelsinkiRoute).status, 200);
        EXPECT_EQ(server.connect().receive().status, 503);
        EXPECT_EQ(first.get(kHelsinkiRoute).status, 200);
    }
    wait_until([&] { return server.get(kHelsinkiRoute).status == 200; });
}

TEST(Server, TakesUpReplacedMapsUnderLoadAndKeepsTheOldOneForADamagedOne) {
    const TempFolder folder;
    const std::filesystem::path served = street_map(folder, "map.roads", "First");
    const RunningServer server(served, "--threads 2");
    const std::string route = "/route/v1/car/11,48;11.001,48";
    std::atomic<int> failures = 0;
    const auto load = [&](const std::stop_token& stop, const std::string& options) {
        for (HttpClient client = server.connect(); !stop.stop_requested();)
            failures += client.get(route + options).status != 200;
    };
    const std::jthread small(load, "");
    const std::jthread costly(load, "?algorithm=astar");
    const std::string first_version = server.ok("/info")["map_version"].text();

    street_map(folder, "map.roads", "Renamed into place");
    wait_until([&] { return street_name(server.get(route)) == "Renamed into place"; });
    EXPECT_NE(server.ok("/info")["map_version"].text(), first_version);

    const std::string sound = read_file(street_map(folder, "other.roads", "Written in place"));
    write_file(served, replaced(sound, "Written", "Damaged"));
    wait_until([&] { return server.log().find("fails its checksum") != std::string::npos; });
    EXPECT_TRUE(server.ok("/health")["map_stale"].flag());
    EXPECT_EQ(street_name(server.get(route)), "Renamed into place");

    write_file(served, sound);
    wait_until([&] { return server.metric("osmroute_maps_taken_total") == 2; });
    EXPECT_EQ(street_name(server.get(route)), "Written in place");
    EXPECT_FALSE(server.ok("/health")["map_stale"].flag());
    EXPECT_EQ(failures, 0);
}

TEST(Server, FinishesItsRequestsOnSigterm) {
    RunningServer server = helsinki_server("--threads 1");
    HttpClient idle = server.connect();
    HttpClient halfway = server.connect();
    HttpClient costly = server.connect();
    halfway.send(fmt::format("GET {} HTTP/1.1\r\n", kHelsinkiRoute));
    costly.send_post("/table/v1/car", there_and_back(1000));
    server.signal(SIGTERM);
    EXPECT_TRUE(idle.is_closed());
    halfway.send("\r\n");
    EXPECT_EQ(halfway.receive().status, 200);
    EXPECT_EQ(costly.receive().json()["durations"].items().size(), 1000);
    EXPECT_EQ(server.exit_status(), 0);
}

TEST(Server, LogsCoordinatesOnlyWhenAsked) {
    const auto log_of = [](const std::string& options) {
        const RunningServer server = helsinki_server(options);
        EXPECT_EQ(server.get(kHelsinkiRoute).status, 200);
        EXPECT_EQ(server.get("/24.9403,60.1665/\xC2\x9B").status, 404);
        return server.log();
    };
    EXPECT_THAT(log_of(""), Not(HasSubstr("GET")));
    EXPECT_THAT(log_of("--log requests"), testing::AllOf(HasSubstr("GET route 200"), Not(HasSubstr("60.1665"))));
    EXPECT_THAT(log_of("--log urls"), testing::AllOf(HasSubstr(kHelsinkiRoute), Not(HasSubstr("\xC2\x9B"))));
}

TEST(Server, CountsRequests) {
    const RunningServer server = helsinki_server();
    for (const std::string_view target : {kHelsinkiRoute, kHelsinkiRoute, std::string_view("/route/v9/car/1,1")})
        std::ignore = server.get(target);
    EXPECT_EQ(server.requests("route", 200), 2);
    EXPECT_EQ(server.requests("route", 400), 1);
    EXPECT_EQ(server.metric(R"(osmroute_request_duration_seconds_bucket{endpoint="route",le="+Inf"})"), 3);
}

}  // namespace
}  // namespace osmroute::test
