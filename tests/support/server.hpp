#pragma once

#include <osmroute/coordinate.hpp>

#include <functional>
#include <future>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

namespace osmroute::test {

/// Throws if the condition has not come true after two minutes.
void wait_until(const std::function<bool()>& condition);

/// As a URL has them: longitude first, with semicolons.
std::string in_url(const std::vector<Coordinate>& points);

struct Reply {
    int status = 0;
    std::string head;
    std::string body;

    [[nodiscard]] Json json() const { return Json(body); }
    /// Empty if there is none.
    [[nodiscard]] std::string header(std::string_view name) const;
};

/// One connection on loopback. It throws where a read or a write fails.
class HttpClient {
  public:
    explicit HttpClient(int port);

    void send(std::string_view bytes) const;
    Reply receive(bool has_body = true);

    void send_get(std::string_view target) const;
    void send_post(std::string_view target, std::string_view body) const;
    Reply get(std::string_view target);

    /// Waits for the server to close, and is false if it sends something instead.
    bool is_closed();
    /// These two neither wait nor read.
    [[nodiscard]] bool has_input() const;
    [[nodiscard]] bool was_reset() const;

    /// Leaves the connection open for the answer.
    void stop_sending() const;
    /// Closes it without the usual farewell, as when a client crashes.
    void reset();

  private:
    bool read_more();

    File socket_;
    std::string input_;
};

/// A program that runs beside the test, in a folder of its own. It is killed at the end, if it still runs.
class Daemon {
  public:
    Daemon() = default;
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;
    ~Daemon();

    /// `line` is for the shell, and ends in an `exec`. Throws if the program ends before it is ready.
    void start(const std::string& line, const std::function<bool()>& is_ready);

    [[nodiscard]] const TempFolder& folder() const { return folder_; }
    [[nodiscard]] int process() const { return std::stoi(read_file(folder_ / "pid")); }
    [[nodiscard]] std::size_t descriptor_count() const;
    /// Its standard error so far.
    [[nodiscard]] std::string log() const { return read_file(folder_ / "log"); }
    void signal(int number) const;
    /// Waits for it to end.
    int exit_status() { return outcome_.get().status; }

  private:
    [[nodiscard]] bool has_ended() const;

    TempFolder folder_;
    std::future<Outcome> outcome_;
};

/// osm-serve on a free port.
class RunningServer : public Daemon {
  public:
    /// `shell_before` is a command such as ulimit.
    explicit RunningServer(const std::filesystem::path& map, const std::string& options = "",
                           const std::string& shell_before = "");

    [[nodiscard]] int port() const { return port_; }
    [[nodiscard]] HttpClient connect() const { return HttpClient(port_); }
    [[nodiscard]] Reply get(std::string_view target) const { return connect().get(target); }
    [[nodiscard]] Reply post(std::string_view target, std::string_view body) const;

    /// The answer. Fails the test unless it is `Ok`.
    [[nodiscard]] Json ok(std::string_view target) const;
    /// The code and message, as "NoRoute: ...". Fails the test unless the status is 400.
    [[nodiscard]] std::string error(std::string_view target) const;
    /// `name` has any labels with it.
    [[nodiscard]] double metric(const std::string& name) const;
    /// How many it has answered so.
    [[nodiscard]] double requests(std::string_view endpoint, int status) const;

  private:
    int port_ = 0;
};

}  // namespace osmroute::test
