// Clients that are slow, stall or vanish.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <thread>

#include "server/settings.hpp"
#include "support/caps.hpp"
#include "support/server_requests.hpp"

namespace osmroute::test {
namespace {

using server::Limits;
using testing::HasSubstr;
using testing::StartsWith;

/// So long that only the rule under test can end a connection.
const std::string kNoTimeout = "--threads 1 --timeout 86400 ";

void send_unfinished_body(const HttpClient& client, std::size_t bytes) {
    client.send(
        fmt::format("POST /table/v1/car HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", bytes + 1, std::string(bytes, ' ')));
}

std::vector<HttpClient> idle_clients(const RunningServer& server, std::size_t count) {
    std::vector<HttpClient> clients;
    while (clients.size() < count) clients.push_back(server.connect());
    return clients;
}

void expect_service(const RunningServer& server) {
    EXPECT_EQ(server.get(kHelsinkiRoute).status, 200);
    EXPECT_EQ(server.post("/table/v1/car", there_and_back(100)).status, 200);
}

/// The one connection is that which asks.
void wait_until_at_rest(const RunningServer& server) {
    wait_until([&] {
        return server.metric("osmroute_connections") == 1 && server.metric("osmroute_costly_requests") == 0 &&
               server.metric("osmroute_body_bytes") == 0 && server.metric("osmroute_unsent_bytes") == 0;
    });
}

TEST(ServerClients, ARequestMayArriveAByteAtATimeWhileOthersAreServed) {
    const RunningServer server = helsinki_server(kNoTimeout);
    const std::string expected = server.get(kHelsinkiRoute).body;
    const std::string body = there_and_back(2);
    HttpClient slow = server.connect();
    for (const char c : fmt::format("POST /route/v1/car HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", body.size(), body)) {
        slow.send({&c, 1});
        ASSERT_EQ(server.get(kHelsinkiRoute).body, expected);
    }
    EXPECT_EQ(slow.receive().body, expected);
}

TEST(ServerClients, AreDroppedWhenTheirTimeIsUp) {
    const RunningServer server = helsinki_server("--timeout 2");
    HttpClient idle = server.connect();
    HttpClient in_header = server.connect();
    HttpClient in_body = server.connect();
    HttpClient trickling = server.connect();
    in_header.send("GET /health HTTP/1.1\r\nHost:");
    send_unfinished_body(in_body, 1000);
    trickling.send("GET /health HTTP/1.1\r\nHost:");
    wait_until([&] {
        trickling.send("x");
        return trickling.has_input();
    });
    for (HttpClient* client : {&trickling, &in_header, &in_body}) {
        EXPECT_EQ(client->receive().status, 408);
        EXPECT_TRUE(client->is_closed());
    }
    EXPECT_TRUE(idle.is_closed());
    wait_until_at_rest(server);
}

TEST(ServerClients, OneThatNeverReadsIsDroppedWhenItsTimeIsUp) {
    const RunningServer server = helsinki_server("--threads 1 --timeout 2");
    const HttpClient deaf = server.connect();
    // Each answer is small, and so earns little time, but together they fill what the system will hold.
    for (int i = 0; i < 1000; ++i) deaf.send_get("/metrics");
    wait_until([&] { return deaf.was_reset(); });
    wait_until_at_rest(server);
}

TEST(ServerClients, WhatStalledOnesHeldIsGivenBackWhenTheyVanish) {
    const RunningServer server = helsinki_server(kNoTimeout);
    const std::size_t descriptors = server.descriptor_count();
    const double memory = server.metric("process_resident_memory_bytes");
    std::vector<HttpClient> stalled;
    for (int i = 0; i < 5; ++i) stalled.emplace_back(server.port()).send_post("/table/v1/car", large_table());
    wait_until([&] { return server.requests("table", 200) == 5; });
    for (int i = 0; i < 200; ++i) {
        stalled.emplace_back(server.port());
        stalled.emplace_back(server.port()).send("GET /health HTTP/1.1\r\nHost: " + std::string(100'000, 'x'));
        send_unfinished_body(stalled.emplace_back(server.port()), 400'000);
    }
    wait_until([&] { return server.metric("osmroute_body_bytes") == 200 * 400'000; });
    EXPECT_GT(server.metric("osmroute_unsent_bytes"), 50e6);
    EXPECT_GT(server.metric("process_resident_memory_bytes"), memory + 100e6);
    EXPECT_GT(server.descriptor_count(), descriptors + 600);
    expect_service(server);

    for (std::size_t i = 0; i < stalled.size(); i += 2) stalled[i].reset();
    stalled.clear();
    wait_until_at_rest(server);
    wait_until([&] { return server.descriptor_count() == descriptors; });
    // A sanitizer keeps what is freed.
    if (!kIsSanitized) wait_until([&] { return server.metric("process_resident_memory_bytes") < memory + 20e6; });
    expect_service(server);
}

TEST(ServerClients, IdleOnesMakeRoomWhenConnectionsRunShort) {
    const RunningServer server = helsinki_server(kNoTimeout + "--max-connections 100");
    std::vector<HttpClient> idle = idle_clients(server, 100);
    EXPECT_TRUE(idle.front().is_closed());
    wait_until([&] { return server.get(kHelsinkiRoute).status == 200; });
    EXPECT_EQ(idle.back().get(kHelsinkiRoute).status, 200);
}

TEST(ServerClients, StalledBodiesMakeRoomWhenTheyHoldTooMuch) {
    constexpr std::size_t kEach = Limits::kHeldBodyBytes + 1;
    const RunningServer server = helsinki_server(kNoTimeout + "--max-body 1000000000");
    HttpClient stalled = server.connect();
    send_unfinished_body(stalled, kEach);
    const std::string large = there_and_back(2) + std::string(100'000, ' ');
    wait_until([&] { return server.post("/route/v1/car", large).status == 503; });
    expect_service(server);
    EXPECT_THAT(stalled.receive().body, HasSubstr("stalled while the server was crowded"));
    EXPECT_EQ(server.post("/route/v1/car", large).status, 200);
}

TEST(ServerClients, UnreadAnswersMakeRoomWhenTheyHoldTooMuch) {
    const RunningServer server = helsinki_server(kNoTimeout + "--max-table-size 6600");
    // Each cell takes 13 bytes.
    std::string sources = "0";
    std::string destinations = "1";
    for (int i = 1; i < 6600; ++i) {
        sources += ",0";
        destinations += ",1";
    }
    const HttpClient deaf = server.connect();
    deaf.send_post("/table/v1/car",
                   there_and_back(2, fmt::format(R"(,"scale_factor":1e7,"sources":[{}],"destinations":[{}])", sources,
                                                 destinations)));
    wait_until([&] { return server.metric("osmroute_unsent_bytes") > Limits::kUnsentBytes; });
    EXPECT_THAT(server.post("/table/v1/car", there_and_back(100)).body, HasSubstr("wait for slow clients"));
    EXPECT_EQ(server.get(kHelsinkiRoute).status, 200);
    wait_until([&] { return deaf.was_reset(); });
    wait_until_at_rest(server);
    expect_service(server);
}

TEST(ServerClients, CannotTakeTheDescriptorsThatANewMapNeeds) {
    const TempFolder folder;
    const std::string map = read_file(prepared(helsinki()));
    const RunningServer server(folder.write("map.roads", map), kNoTimeout, "ulimit -n 96");
    EXPECT_THAT(server.log(), HasSubstr("lowering --max-connections to 9"));
    std::vector<HttpClient> crowd = idle_clients(server, 200);
    std::filesystem::rename(folder.write("new.roads", map), folder / "map.roads");
    wait_until([&] { return server.log().find("took up") != std::string::npos; });
    EXPECT_EQ(crowd[8].get(kHelsinkiRoute).status, 200);
    EXPECT_EQ(crowd[9].receive().status, 503);
}

TEST(ServerClients, WaitTheirTurnIfDescriptorsRunOutAllTheSame) {
    if (kIsSanitized) GTEST_SKIP() << "UBSan needs descriptors of its own to check a type";
    const RunningServer server = helsinki_server(kNoTimeout);
    HttpClient first = server.connect();
    EXPECT_EQ(first.get(kHelsinkiRoute).status, 200);
    constexpr rlimit kFew{40, 40};
    ASSERT_EQ(::prlimit(server.process(), RLIMIT_NOFILE, &kFew, nullptr), 0);
    std::vector<HttpClient> crowd = idle_clients(server, 60);
    HttpClient last = server.connect();
    last.send_get(kHelsinkiRoute);
    wait_until([&] { return server.descriptor_count() >= kFew.rlim_cur; });
    EXPECT_EQ(first.get(kHelsinkiRoute).status, 200);
    EXPECT_FALSE(last.has_input());
    crowd.clear();
    EXPECT_EQ(last.receive().status, 200);
}

TEST(ServerClients, CostlyWorkEndsWhenItsClientHasGone) {
    const RunningServer server = helsinki_server(kNoTimeout + "--max-points 10000 --max-trace-points 100000");
    for (const auto& [service, points] :
         {std::pair<std::string, int>{"table", 1000}, {"trip", 1000}, {"route", 10'000}, {"match", 100'000}}) {
        {
            const HttpClient client = server.connect();
            client.send_post("/" + service + "/v1/foot", there_and_back(points, R"(,"algorithm":"dijkstra")"));
            wait_until([&] { return server.metric("osmroute_costly_requests") == 1; });
        }
        wait_until_at_rest(server);
        EXPECT_EQ(server.requests(service, 499), 1) << service;
    }
    // The searches that were cut short have left their scratch fit for use.
    const std::string route = "/route/v1/foot/24.9403,60.1665;24.9515,60.1690?algorithm=dijkstra";
    EXPECT_EQ(server.get(route).body, helsinki_server().get(route).body);
}

TEST(ServerClients, OneThatOnlyStopsSendingGetsItsAnswerAndOneThatLeftTheQueueIsSkipped) {
    const RunningServer server = helsinki_server(kNoTimeout);
    HttpClient blocker = server.connect();
    blocker.send_post("/table/v1/foot", endless_table());
    wait_until([&] { return server.metric("osmroute_costly_requests") == 1; });
    const std::string_view isochrone = "/isochrone/v1/foot/24.9450,60.1700?minutes=3";
    server.connect().send_get(isochrone);
    HttpClient patient = server.connect();
    patient.send_get(isochrone);
    patient.stop_sending();
    wait_until([&] { return patient.has_input() && server.metric("osmroute_connections") == 3; });
    blocker.reset();
    const Reply reply = patient.receive();
    EXPECT_THAT(reply.head, StartsWith("HTTP/1.1 200 OK\r\n"));
    EXPECT_EQ(reply.body, server.get(isochrone).body);
    EXPECT_EQ(server.requests("isochrone", 499), 1);
}

}  // namespace
}  // namespace osmroute::test
