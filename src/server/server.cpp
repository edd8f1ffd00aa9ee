#include "server/server.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <osmroute/error.hpp>
#include <sys/resource.h>

#include <csignal>
#include <deque>
#include <utility>
// Asio 1.74 needs <utility> before it.
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/connection.hpp"
#include "server/repeat.hpp"

namespace osmroute::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Status = boost::system::error_code;

constexpr std::chrono::milliseconds kTick(100);
/// So many connections over the limit are told why they are closed.
constexpr std::size_t kSpareConnections = 64;

/// One thread's connections. They never move, so nothing on a request's path needs a strand.
class Loop {
  public:
    explicit Loop(Dispatcher& dispatcher) : dispatcher_(dispatcher) { tick(); }

    [[nodiscard]] asio::io_context& context() { return context_; }

    /// Returns when it has been wound down and its last connection has closed.
    void run() {
        while (!context_.stopped()) {
            try {
                context_.run();
            } catch (const std::exception& error) {
                dispatcher_.settings().log(fmt::format("dropped a connection: {}", error.what()));
            }
        }
    }

    void adopt(Socket socket, bool is_over_limit) {
        const auto connection = std::make_shared<Connection>(std::move(socket), dispatcher_);
        connections_.push_back(connection);
        if (!is_over_limit) return connection->start();
        connection->refuse(
            Refusal(kBusy, "There are too many connections; try again, or raise the server's --max-connections"));
    }

    void wind_down() {
        is_ending_ = true;
        for (const auto& connection : connections_) connection->wind_down();
    }

  private:
    void tick() {
        std::erase_if(connections_, [](const auto& connection) { return connection->is_closed(); });
        if (is_ending_ && connections_.empty()) return;
        timer_.expires_after(kTick);
        timer_.async_wait([this](Status /*status*/) { tick(); });
        const Clock::time_point now = Clock::now();
        for (const auto& connection : connections_) connection->look_in(now);
    }

    Dispatcher& dispatcher_;
    asio::io_context context_{1};
    asio::steady_timer timer_{context_};
    std::vector<std::shared_ptr<Connection>> connections_;
    bool is_ending_ = false;
};

class Server {
  public:
    explicit Server(const Settings& settings) : settings_(settings), dispatcher_(settings) {
        while (loops_.size() < settings.threads) loops_.emplace_back(dispatcher_);
    }

    void run() {
        asio::io_context& first = loops_.front().context();
        tcp::acceptor acceptor = listen(first);
        asio::steady_timer pause(first);
        asio::signal_set signals(first, SIGTERM, SIGINT);
        signals.async_wait([&](Status /*status*/, int /*signal*/) {
            signals.clear();  // A second signal ends the process at once.
            accept_waiting(acceptor);
            acceptor.close();
            for (Loop& loop : loops_) asio::post(loop.context(), [&loop] { loop.wind_down(); });
            settings_.log("stopping, once the requests under way are answered");
        });
        accept(acceptor, pause);
        settings_.log(fmt::format("serving {} ({}) at {}", settings_.map.string(), dispatcher_.map()->profile_names(),
                                  url_of(acceptor.local_endpoint())));
        std::vector<std::jthread> threads;
        for (std::size_t i = 1; i < loops_.size(); ++i) threads.emplace_back([this, i] { loops_[i].run(); });
        loops_.front().run();
        threads.clear();
        dispatcher_.join_workers();
    }

  private:
    static std::string url_of(const tcp::endpoint& at) {
        const std::string address = at.address().to_string();
        return fmt::format("http://{}:{}/", at.address().is_v6() ? "[" + address + "]" : address, at.port());
    }

    tcp::acceptor listen(asio::io_context& context) const {
        Status status;
        const auto address =
            asio::ip::make_address(settings_.host == "localhost" ? "127.0.0.1" : settings_.host, status);
        if (status) {
            throw Error(ErrorCode::bad_request,
                        fmt::format("--host '{}' is not an IP address, such as 127.0.0.1 or 0.0.0.0", settings_.host));
        }
        try {
            tcp::acceptor acceptor(context, {address, settings_.port});
            acceptor.non_blocking(true);
            return acceptor;
        } catch (const boost::system::system_error& error) {
            throw Error(ErrorCode::io, fmt::format("cannot listen at {}: {}; choose another --port or --host",
                                                   url_of({address, settings_.port}), error.code().message()));
        }
    }

    Loop& next_loop() { return loops_[accepted_ % loops_.size()]; }

    void hand_over(Socket socket) {
        Loop& loop = next_loop();
        ++accepted_;
        std::atomic<std::size_t>& open = dispatcher_.metrics().connections;
        if (open >= settings_.limits.connections + kSpareConnections) return;
        const bool is_over_limit = open++ >= settings_.limits.connections;
        asio::post(loop.context(), [&loop, is_over_limit, client = std::move(socket)]() mutable {
            loop.adopt(std::move(client), is_over_limit);
        });
    }

    void accept(tcp::acceptor& acceptor, asio::steady_timer& pause) {
        acceptor.async_wait(tcp::acceptor::wait_read, [&, this](Status status) {
            if (status || !acceptor.is_open()) return;
            if (accept_waiting(acceptor) == asio::error::would_block) return accept(acceptor, pause);
            // Out of descriptors, most likely. Trying again at once would spin.
            pause.expires_after(kTick);
            pause.async_wait([&, this](Status /*status*/) { accept(acceptor, pause); });
        });
    }

    /// Returns why there are no more.
    Status accept_waiting(tcp::acceptor& acceptor) {
        for (Status status;;) {
            Socket socket = acceptor.accept(next_loop().context(), status);
            if (status) return status;
            hand_over(std::move(socket));
        }
    }

    const Settings& settings_;
    Dispatcher dispatcher_;
    std::deque<Loop> loops_;
    std::size_t accepted_ = 0;
};

/// Keeps connections from taking the descriptors that a new map or a posted file needs.
void fit_to_descriptors(Settings& settings) {
    // The usual soft limit on descriptors is below our limit on connections.
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
    // A loop has three of its own, and it and a worker may each read a file with two.
    const std::size_t reserved = 16 + 7 * settings.threads + kSpareConnections;
    if (files.rlim_max >= reserved + settings.limits.connections) return;
    settings.limits.connections = std::max<std::size_t>(files.rlim_max, reserved + 1) - reserved;
    settings.log(
        fmt::format("lowering --max-connections to {}, as only {} files may be open; raise that with ulimit -n",
                    settings.limits.connections, files.rlim_max));
}

}  // namespace

void serve(Settings settings) {
    fit_to_descriptors(settings);
    std::signal(SIGPIPE, SIG_IGN);  // Whoever reads the log may go away.
    // The allocator would keep for good most of what a crowd of clients once made it take.
    const std::jthread trimmer = repeat_every(std::chrono::seconds(2), [] { ::malloc_trim(0); });
    // Between those times it keeps twice the largest block that was freed. Taking a table's memory anew from the system
    // would cost a third of that table's time.
    void* volatile const block = ::operator new (std::size_t{6} << 20);
    ::operator delete(block);
    Server(settings).run();
}

}  // namespace osmroute::server
