#include "support/server.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "cli/console.hpp"

namespace osmroute::test {
namespace {

constexpr std::chrono::seconds kPatience(120);

bool has_event(const File& socket, short event) {
    pollfd state{socket.descriptor(), event, 0};
    return ::poll(&state, 1, 0) == 1;
}

std::optional<double> find_metric(const std::string& text, const std::string& name) {
    const std::size_t line = text.find('\n' + name + ' ');
    return line == std::string::npos ? std::nullopt : std::optional(std::stod(text.substr(line + name.size() + 2)));
}

}  // namespace

void wait_until(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("waited in vain");
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

std::string in_url(const std::vector<Coordinate>& points) {
    std::string text;
    for (const Coordinate at : points)
        text += fmt::format("{}{:.10g},{:.10g}", text.empty() ? "" : ";", at.lon, at.lat);
    return text;
}

std::string Reply::header(std::string_view name) const {
    const std::size_t line = head.find(fmt::format("\r\n{}: ", name));
    if (line == std::string::npos) return "";
    const std::size_t start = line + name.size() + 4;
    return head.substr(start, head.find('\r', start) - start);
}

HttpClient::HttpClient(int port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{kPatience.count(), 0};
    ::setsockopt(socket_.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
    if (::connect(socket_.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::runtime_error("cannot connect");
    }
}

void HttpClient::send(std::string_view bytes) const {
    if (::send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
        throw std::runtime_error("cannot send");
    }
}

bool HttpClient::read_more() {
    std::array<char, 16384> buffer{};
    const ssize_t count = ::recv(socket_.descriptor(), buffer.data(), buffer.size(), 0);
    if (count < 0) throw std::runtime_error("cannot receive");
    input_.append(buffer.data(), static_cast<std::size_t>(count));
    return count > 0;
}

Reply HttpClient::receive(bool has_body) {
    const auto take = [&](std::size_t size) {
        while (input_.size() < size) {
            if (!read_more()) throw std::runtime_error("the body was cut short");
        }
        std::string taken = input_.substr(0, size);
        input_.erase(0, size);
        return taken;
    };
    while (input_.find("\r\n\r\n") == std::string::npos) {
        if (!read_more()) throw std::runtime_error("the server closed with no answer");
    }
    Reply reply;
    reply.head = take(input_.find("\r\n\r\n") + 4);
    reply.status = std::stoi(reply.head.substr(reply.head.find(' ')));
    if (has_body) reply.body = take(std::stoul(reply.header("Content-Length")));
    return reply;
}

void HttpClient::send_get(std::string_view target) const {
    send(fmt::format("GET {} HTTP/1.1\r\nHost: test\r\n\r\n", target));
}

void HttpClient::send_post(std::string_view target, std::string_view body) const {
    send(fmt::format("POST {} HTTP/1.1\r\nHost: test\r\nContent-Length: {}\r\n\r\n{}", target, body.size(), body));
}

Reply HttpClient::get(std::string_view target) {
    send_get(target);
    return receive();
}

bool HttpClient::is_closed() { return input_.empty() && !read_more(); }

bool HttpClient::has_input() const { return has_event(socket_, POLLIN); }

bool HttpClient::was_reset() const { return has_event(socket_, POLLHUP); }

void HttpClient::stop_sending() const { ::shutdown(socket_.descriptor(), SHUT_WR); }

void HttpClient::reset() {
    const File closing = std::move(socket_);
    constexpr linger kAtOnce{1, 0};
    ::setsockopt(closing.descriptor(), SOL_SOCKET, SO_LINGER, &kAtOnce, sizeof kAtOnce);
}

void Daemon::start(const std::string& line, const std::function<bool()>& is_ready) {
    folder_.write("log", "");
    outcome_ = std::async(std::launch::async, run_shell, "echo $$ > pid; exec 2>> log\n" + line,
                          Surroundings{.folder = folder_.path()});
    wait_until([&] { return is_ready() || has_ended(); });
    if (has_ended()) throw std::runtime_error("it did not start: " + log());
}

Daemon::~Daemon() {
    if (!has_ended()) signal(SIGKILL);
}

bool Daemon::has_ended() const {
    return !outcome_.valid() || outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

std::size_t Daemon::descriptor_count() const { return names_in(fmt::format("/proc/{}/fd", process())).size(); }

void Daemon::signal(int number) const { ::kill(process(), number); }

RunningServer::RunningServer(const std::filesystem::path& map, const std::string& options,
                             const std::string& shell_before) {
    start(fmt::format("{}\nexec osm-serve {} --port 0 {}", shell_before, cli::shell_word(map.string()), options),
          [&] { return log().ends_with("/\n"); });
    const std::string text = log();
    port_ = std::stoi(text.substr(text.rfind(':') + 1));
}

Reply RunningServer::post(std::string_view target, std::string_view body) const {
    HttpClient client = connect();
    client.send_post(target, body);
    return client.receive();
}

Json RunningServer::ok(std::string_view target) const {
    const Reply reply = get(target);
    EXPECT_EQ(reply.status, 200) << target << reply.body;
    EXPECT_EQ(reply.json()["code"].text(), "Ok");
    return reply.json();
}

std::string RunningServer::error(std::string_view target) const {
    const Reply reply = get(target);
    EXPECT_EQ(reply.status, 400) << target;
    return reply.json()["code"].text() + ": " + reply.json()["message"].text();
}

double RunningServer::metric(const std::string& name) const {
    const std::optional<double> value = find_metric(get("/metrics").body, name);
    if (!value) throw std::runtime_error("there is no metric " + name);
    return *value;
}

double RunningServer::requests(std::string_view endpoint, int status) const {
    const std::string name = fmt::format(R"(osmroute_requests_total{{endpoint="{}",status="{}"}})", endpoint, status);
    return find_metric(get("/metrics").body, name).value_or(0);
}

}  // namespace osmroute::test
