// The limits that the manual states, at their defaults, on a server that has little memory and processor time.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <numbers>

#include "server/settings.hpp"
#include "support/caps.hpp"
#include "support/server_requests.hpp"

namespace osmroute::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const server::Limits kLimits;
/// A busy host can charge a process many times what its work takes.
constexpr rlim_t kSeconds = 20;

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

/// As large a body as the server takes.
std::string filled(std::string_view start, std::string_view filling, std::string_view end) {
    return fmt::format("{}{}{}", start,
                       repeated(filling, (kLimits.body_bytes - start.size() - end.size()) / filling.size()), end);
}

std::string round_area(std::size_t points) {
    std::string ring;
    for (std::size_t i = 0; i < points; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i % (points - 1)) / static_cast<double>(points);
        ring +=
            fmt::format("{}[{:.7f},{:.7f}]", i > 0 ? "," : "", 25 + std::cos(angle) / 50, 60 + std::sin(angle) / 50);
    }
    return R"(,"avoid_area":{"type":"Polygon","coordinates":[[)" + ring + "]]}";
}

/// Each thread's stack counts as memory.
RunningServer small_server() { return helsinki_server("--threads 1", "ulimit -s 8192"); }

/// Past that memory the answer would be `Busy`, and past `kSeconds` of processor time the system would end the server.
void cap(const RunningServer& server, rlim_t megabytes) {
    if (kIsSanitized) return;
    const rlimit memory{megabytes << 20, megabytes << 20};
    const rlimit time{kSeconds, kSeconds};
    ASSERT_EQ(::prlimit(server.process(), RLIMIT_DATA, &memory, nullptr), 0);
    ASSERT_EQ(::prlimit(server.process(), RLIMIT_CPU, &time, nullptr), 0);
}

class ServerLimits : public testing::Test {
  protected:
    void TearDown() override { EXPECT_EQ(server_.get(kHelsinkiRoute).status, 200); }

    static std::string summary(const Reply& reply) {
        return fmt::format("{} {}: {}", reply.status, reply.json()["code"].text(), reply.json()["message"].text());
    }

    [[nodiscard]] std::string posted(std::string_view service, const std::string& body) const {
        return summary(server_.post(fmt::format("/{}/v1/foot", service), body));
    }

    [[nodiscard]] std::string sent(std::string_view bytes) const {
        HttpClient client = server_.connect();
        client.send(bytes);
        return summary(client.receive());
    }

    RunningServer server_ = small_server();
};

TEST_F(ServerLimits, OneTooManyIsRefusedBeforeAnyWork) {
    cap(server_, 64);
    const std::string slow = R"(,"algorithm":"dijkstra")";
    const std::string timed = slow + R"(,"depart":"2027-03-01T08:15")";
    const std::string sources = R"(,"sources":[)" + repeated("0,", 20'000) + "0]";
    for (const auto& [service, body, refusal] : std::initializer_list<std::array<std::string, 3>>{
             {"route", there_and_back(501, slow), "TooBig: coordinates: this service takes from 2 to 500,"},
             {"trip", there_and_back(501, slow), "TooBig: coordinates: this service takes from 2 to 500,"},
             {"match", there_and_back(20'001, slow), "TooBig: coordinates: this service takes from 2 to 20000,"},
             {"table", there_and_back(1001, slow), "TooBig: sources, destinations: 1001 x 1001"},
             {"table", there_and_back(20'001, R"(,"sources":[0])"), "TooBig: coordinates"},
             {"table", there_and_back(2, sources), "TooBig: sources, destinations: 20001 x 2"},
             {"table", there_and_back(142, timed), "TooBig: depart"},
             {"trip", there_and_back(142, timed), "TooBig: depart"},
             {"table", there_and_back(142, round_area(5)), "TooBig: avoid_area"},
             {"trip", there_and_back(142, round_area(5)), "TooBig: avoid_area"},
             {"route", there_and_back(2, round_area(10'001)), "TooBig: avoid_area: it has 10001 points"},
             {"route", there_and_back(2, R"(,"alternatives":4)"), "TooBig: alternatives"},
             {"route", there_and_back(2, R"(,"height":20.1)"), "InvalidOptions: height"},
             {"route", there_and_back(2, R"(,"width":20.1)"), "InvalidOptions: width"},
             {"route", there_and_back(2, R"(,"length":201)"), "InvalidOptions: length"},
             {"route", there_and_back(2, R"(,"weight":501)"), "InvalidOptions: weight"},
             {"nearest", there_and_back(1, R"(,"number":101)"), "TooBig: number"},
             {"isochrone", there_and_back(1, R"(,"minutes":1441)"), "InvalidValue: minutes"},
             {"isochrone", there_and_back(1, R"(,"kilometres":2001)"), "InvalidValue: kilometres"},
             {"isochrone", there_and_back(1, R"(,"minutes":[)" + repeated("1,", 60) + "1]"), "InvalidValue: minutes"},
         }) {
        EXPECT_THAT(posted(service, body), StartsWith("400 " + refusal));
    }
    EXPECT_THAT(summary(server_.post("/match/v1/foot/file", "lat,lon\n" + repeated("60.17,24.94\n", 20'001))),
                StartsWith("400 TooBig: The file has 20001 points"));
    EXPECT_THAT(summary(server_.get("/tiles/23/0/0.mvt")), StartsWith("400 "));
}

TEST_F(ServerLimits, ARequestThatIsTooLongIsRefusedBeforeItEnds) {
    cap(server_, 64);
    const std::string post = "POST /table/v1/car HTTP/1.1\r\n";
    const std::string chunked = post + "Transfer-Encoding: chunked\r\n\r\n";
    EXPECT_EQ(server_.get("/health?" + std::string(kLimits.header_bytes - 100, 'x')).status, 200);
    EXPECT_THAT(sent("GET /health?" + std::string(kLimits.header_bytes, 'x')), StartsWith("414 TooBig"));
    EXPECT_THAT(sent(post + repeated("A: b\r\n", kLimits.header_bytes / 5)), StartsWith("414 TooBig"));
    EXPECT_THAT(sent(chunked + "1;" + std::string(kLimits.header_bytes, 'x')), StartsWith("414 TooBig"));
    for (const std::size_t bytes : {kLimits.body_bytes + 1, std::size_t{1} << 50}) {
        EXPECT_THAT(sent(fmt::format("{}Content-Length: {}\r\n\r\n", post, bytes)), StartsWith("413 TooBig"));
        EXPECT_THAT(sent(fmt::format("{}{:x}\r\n", chunked, bytes)), StartsWith("413 TooBig"));
    }
    const std::string chunk = "400\r\n" + std::string(1024, ' ') + "\r\n";
    EXPECT_THAT(sent(chunked + repeated(chunk, kLimits.body_bytes / 1024 + 1)), StartsWith("413 TooBig"));
}

TEST(ServerLimitsOnBodies, TheDensestTakeBoundedMemory) {
    const std::string two = R"({"coordinates":[[24.94,60.17],[24.95,60.17]],)";
    for (const auto& [target, body] : std::initializer_list<std::array<std::string, 2>>{
             {"/route/v1/car", filled(R"({"coordinates":[)", "[0,0],", "[0,0]]}")},
             {"/table/v1/car", filled(R"({"coordinates":"polyline()", "??", ")\"}")},
             {"/table/v1/car", filled(two + R"("sources":[)", "0,", "0]}")},
             {"/route/v1/car",
              filled(two + R"("avoid_area":{"type":"Polygon","coordinates":[[)", "[0,0],", "[0,0]]]}}")},
             {"/route/v1/car", filled("", "[", "")},
             {"/match/v1/car/file", filled("lat,lon\n", "0,0\n", "")},
             {"/match/v1/car/file", filled("<gpx>", "<wpt lat='0' lon='0'/>", "</gpx>")},
             {"/match/v1/car/file", filled("<gpx>", "<a>", "")},
             {"/match/v1/car/file", filled(R"({"type":"LineString","coordinates":[)", "[0,0],", "[0,0]]}")},
         }) {
        const RunningServer server = small_server();
        cap(server, 512);
        EXPECT_EQ(server.post(target, body).status, 400) << body.substr(0, 100);
    }
}

TEST_F(ServerLimits, AFileCannotGrowByItsEntities) {
    cap(server_, 100);
    const std::string file =
        fmt::format("<!DOCTYPE gpx [<!ENTITY a \"{}\">]><gpx>{}{}</gpx>", repeated("<wpt lat='0' lon='0'/>", 1000),
                    std::string(4'000'000, ' '), repeated("&a;", 15'000));
    EXPECT_THAT(summary(server_.post("/match/v1/foot/file", file)), HasSubstr("has a DOCTYPE"));
    std::string utf16 = "\xFF\xFE";
    for (const char c : file) utf16 += {c, '\0'};
    EXPECT_THAT(summary(server_.post("/match/v1/foot/file", utf16)), HasSubstr("has a DOCTYPE"));
}

TEST_F(ServerLimits, WhatDoesNotFitInMemoryIsRefusedAndOthersAreServed) {
    if (kIsSanitized) GTEST_SKIP() << "a sanitizer's memory cannot be capped";
    cap(server_, 80);
    EXPECT_THAT(posted("table", filled(R"({"sources":[)", "0,", "0]}")), StartsWith("503 Busy"));
    EXPECT_THAT(summary(server_.post("/match/v1/foot/file", filled("lat,lon\n", "0,0\n", ""))), StartsWith("503 Busy"));
}

TEST_F(ServerLimits, TheConnectionAfterTheLastIsRefused) {
    cap(server_, 100);
    rlimit own{};
    ::getrlimit(RLIMIT_NOFILE, &own);
    own.rlim_cur = own.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &own);
    if (own.rlim_max < 2 * kLimits.connections) GTEST_SKIP() << "too few files may be open";
    // A stopped server finds them all waiting, so none has been idle for long enough to be dropped.
    server_.signal(SIGSTOP);
    std::vector<HttpClient> open;
    while (open.size() <= kLimits.connections) open.emplace_back(server_.port());
    server_.signal(SIGCONT);
    EXPECT_THAT(summary(open.back().receive()), StartsWith("503 Busy: There are too many connections"));
    EXPECT_EQ(open[kLimits.connections - 1].get(kHelsinkiRoute).status, 200);
    open.clear();
    wait_until([&] { return server_.descriptor_count() < 100; });
}

TEST_F(ServerLimits, AFullQueueRefusesCostlyRequestsAlone) {
    cap(server_, 100);
    std::vector<HttpClient> waiting;
    while (waiting.size() <= kLimits.queue)
        waiting.emplace_back(server_.port()).send_post("/table/v1/foot", endless_table());
    wait_until([&] { return server_.metric("osmroute_costly_requests") == static_cast<double>(waiting.size()); });
    const Reply refused = server_.post("/table/v1/foot", endless_table());
    EXPECT_THAT(summary(refused), StartsWith("503 Busy: Too many costly requests"));
    EXPECT_EQ(refused.header("Retry-After"), "1");
    EXPECT_EQ(server_.post("/table/v1/car", there_and_back(5)).status, 200);
}

TEST(ServerLimitsAsSet, TakeThePlaceOfTheDefaults) {
    const RunningServer server = helsinki_server("--max-url 2000 --max-body 1000 --max-points 3 --max-table-size 3");
    EXPECT_EQ(server.get("/health?" + std::string(1900, 'x')).status, 200);
    EXPECT_EQ(server.get("/health?" + std::string(2000, 'x')).status, 414);
    EXPECT_EQ(server.post("/route/v1/car", there_and_back(3)).status, 200);
    EXPECT_EQ(server.post("/route/v1/car", there_and_back(4)).json()["code"].text(), "TooBig");
    EXPECT_EQ(server.post("/table/v1/car", there_and_back(4)).json()["code"].text(), "TooBig");
    EXPECT_EQ(server.post("/table/v1/car", there_and_back(9, R"(,"sources":[0])")).status, 200);
    EXPECT_EQ(server.post("/route/v1/car", std::string(1001, ' ')).status, 413);
    EXPECT_THAT(helsinki_server("--max-points 2000").post("/trip/v1/car", there_and_back(1001)).body,
                HasSubstr("from 2 to 1000,"));
}

}  // namespace
}  // namespace osmroute::test
