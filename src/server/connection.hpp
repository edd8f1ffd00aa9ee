#pragma once

#include <utility>
// Asio 1.74 needs <utility> before it.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>

#include <atomic>
#include <memory>
#include <optional>

#include "server/dispatcher.hpp"
#include "server/request_parser.hpp"

namespace osmroute::server {

/// Naming the executor saves the type erasure of the default one at each operation.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// One client, whose requests are answered in order. It lives on one thread, and has no timer of its own: its owner
/// calls `look_in` now and then.
class Connection : public std::enable_shared_from_this<Connection> {
  public:
    /// The owner has counted it in the metrics, and closing takes it off.
    Connection(Socket socket, Dispatcher& dispatcher);

    void start() { serve(); }

    /// Sends the error and closes.
    void refuse(const Refusal& refusal);

    /// Closes it as soon as no request is under way.
    void wind_down();

    /// Ends it if its time is up, or if its client has gone from a costly request.
    void look_in(Clock::time_point now);

    [[nodiscard]] bool is_closed() const { return !socket_.is_open(); }

  private:
    enum class State { idle, receiving, working, sending, lingering };

    void enter(State state, std::chrono::duration<double> allowed);
    void serve();
    /// Throws `Refusal`.
    void parse_input();
    void receive();
    void count_body(std::size_t bytes);
    Dispatcher::Reply make_reply();
    /// True if it has all gone and the next request may be served.
    bool send(Response response);
    bool finish_response();
    void linger();
    /// Whether it has stalled while it holds something that the server is short of.
    [[nodiscard]] bool is_in_the_way(Clock::time_point now) const;
    bool has_client_gone();
    void close();

    Socket socket_;
    Dispatcher& dispatcher_;
    const Limits& limits_;
    boost::beast::flat_buffer input_;
    Request request_;
    std::optional<RequestParser> parser_;
    std::string head_;
    std::string body_;
    /// What has gone of a head that is not yet written.
    std::size_t sent_ahead_ = 0;
    /// This request's share of the metrics' `body_bytes`.
    std::size_t counted_body_bytes_ = 0;
    State state_ = State::idle;
    Clock::time_point last_progress_;
    Clock::time_point deadline_;
    bool keeps_alive_ = true;
    /// The one member that a worker reads while this thread may write it.
    std::atomic<bool> is_abandoned_ = false;
};

}  // namespace osmroute::server
