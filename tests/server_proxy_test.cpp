// data/nginx.conf, in front of two servers.

#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <atomic>
#include <csignal>
#include <regex>
#include <thread>

#include "server/settings.hpp"
#include "support/server_requests.hpp"

namespace osmroute::test {
namespace {

constexpr std::string_view kWithSystemPrograms = "PATH=$PATH:/usr/sbin:/usr/local/sbin; ";

/// All that it writes stays in its folder, so it needs no root.
constexpr std::string_view kMainConfiguration = R"(
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
        client_body_temp_path temp;
        proxy_temp_path temp;
        fastcgi_temp_path temp;
        uwsgi_temp_path temp;
        scgi_temp_path temp;
        access_log off;
        include site.conf;
    })";

int free_port() {
    const File socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    auto* const any = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket.descriptor(), any, size) != 0 || ::getsockname(socket.descriptor(), any, &size) != 0)
        throw std::runtime_error("there is no free port");
    return ntohs(address.sin_port);
}

class ServerProxy : public testing::Test {
  protected:
    void SetUp() override {
        if (run_shell(fmt::format("{}command -v nginx", kWithSystemPrograms)).status != 0)
            GTEST_SKIP() << "nginx is not installed";
    }

    /// Only the three ports are changed.
    void start(std::string site) {
        for (const auto& [usual, own] : {std::pair{5001, first_.port()}, {5002, second_.port()}})
            site = replaced(site, fmt::format("127.0.0.1:{} ", usual), fmt::format("127.0.0.1:{} ", own));
        const TempFolder& folder = nginx_.folder();
        folder.write("site.conf", replaced(site, "127.0.0.1:8080;", fmt::format("127.0.0.1:{};", port_)));
        folder.write("main.conf", kMainConfiguration);
        // It writes that file once it listens.
        nginx_.start(fmt::format("{}exec nginx -p \"$PWD\" -c main.conf -e stderr", kWithSystemPrograms),
                     [&] { return std::filesystem::exists(folder / "nginx.pid"); });
    }

    /// Kills the first server while it holds requests, and counts the answers that are wrong.
    int failures_as_one_is_killed(bool posts) {
        const std::string expected = second_.get(kHelsinkiRoute).body;
        std::atomic<int> answers = 0;
        std::atomic<int> failures = 0;
        const auto load = [&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); ++answers) {
                HttpClient client(port_);
                posts ? client.send_post("/route/v1/car", there_and_back(2)) : client.send_get(kHelsinkiRoute);
                failures += client.receive().body != expected;
            }
        };
        const auto wait_for_answers = [&] { wait_until([&, enough = answers + 200] { return answers > enough; }); };
        std::vector<std::jthread> clients;
        while (clients.size() < 8) clients.emplace_back(load);
        wait_until([&] { return first_.requests("route", 200) > 100 && second_.requests("route", 200) > 100; });
        // Stopped, it is sure to have been sent requests that it will never answer.
        first_.signal(SIGSTOP);
        wait_for_answers();
        first_.signal(SIGKILL);
        EXPECT_EQ(first_.exit_status(), 128 + SIGKILL);
        wait_for_answers();
        clients.clear();
        return failures;
    }

    [[nodiscard]] Reply post(std::string_view target, std::string_view body) const {
        HttpClient client(port_);
        client.send_post(target, body);
        return client.receive();
    }

    const std::string shipped_ = read_file(OSMROUTE_SOURCE_DIR "/data/nginx.conf");
    RunningServer first_ = helsinki_server("--threads 1");
    RunningServer second_ = helsinki_server("--threads 1");
    int port_ = free_port();
    Daemon nginx_;
};

TEST_F(ServerProxy, NoGetFailsWhenAServerIsKilled) {
    start(shipped_);
    EXPECT_EQ(failures_as_one_is_killed(false), 0) << nginx_.log();
}

TEST_F(ServerProxy, NoPostFailsWhenAServerIsKilled) {
    start(shipped_);
    EXPECT_EQ(failures_as_one_is_killed(true), 0) << nginx_.log();
}

TEST_F(ServerProxy, WithoutItsLinesOnRetryingSomePostsFail) {
    start(std::regex_replace(shipped_, std::regex("proxy_next_upstream.*;"), ""));
    EXPECT_GT(failures_as_one_is_killed(true), 0);
}

TEST_F(ServerProxy, KeepsItsConnectionsToTheServers) {
    start(shipped_);
    for (int i = 0; i < 20; ++i) EXPECT_EQ(HttpClient(port_).get(kHelsinkiRoute).status, 200);
    for (const RunningServer* server : {&first_, &second_}) {
        HttpClient asker = server->connect();
        EXPECT_THAT(asker.get("/metrics").body, testing::HasSubstr("\nosmroute_connections 2\n"));
    }
}

TEST_F(ServerProxy, PassesAllThatAServerTakesAndGives) {
    start(shipped_);
    const server::Limits limits;
    const std::string expected = first_.get(kHelsinkiRoute).body;
    const std::string long_url =
        fmt::format("{}?hints={}", kHelsinkiRoute, std::string(limits.header_bytes - 200, 'x'));
    EXPECT_EQ(HttpClient(port_).get(long_url).body, expected);
    std::string long_body = there_and_back(2);
    long_body.resize(limits.body_bytes, ' ');
    EXPECT_EQ(post("/route/v1/car", long_body).body, expected);
    EXPECT_TRUE(post("/table/v1/car", large_table()).body == first_.post("/table/v1/car", large_table()).body);
    EXPECT_EQ(HttpClient(port_).get("/").body, first_.get("/").body);
    EXPECT_EQ(HttpClient(port_).get("/metrics").status, 404);
}

TEST_F(ServerProxy, PassesOnThatAClientHasGone) {
    start(shipped_);
    const auto sum = [&](const auto& of) { return of(first_) + of(second_); };
    HttpClient client(port_);
    client.send_post("/table/v1/foot", endless_table());
    wait_until([&] { return sum([](const auto& server) { return server.metric("osmroute_costly_requests"); }) == 1; });
    client.reset();
    wait_until([&] { return sum([](const auto& server) { return server.requests("table", 499); }) == 1; });
}

}  // namespace
}  // namespace osmroute::test
