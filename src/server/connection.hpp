#pragma once

#include <utility>
// Asio 1.74 needs <utility> before it.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>

#include <memory>
#include <optional>

#include "server/dispatcher.hpp"
#include "server/request_parser.hpp"

namespace osmroute::server {

/// Naming the executor saves the type erasure of the default one at each operation.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// One client, whose requests are answered in order. It lives on one thread, and has no timer of its own: its owner
/// calls `check_deadline` now and then.
class Connection : public std::enable_shared_from_this<Connection> {
  public:
    /// The owner has counted it in the metrics, and closing takes it off.
    Connection(Socket socket, Dispatcher& dispatcher);

    void start() { serve(); }

    /// Sends the error and closes.
    void refuse(const Refusal& refusal);

    /// Closes it as soon as no request is under way.
    void wind_down();

    void check_deadline(Clock::time_point now);

    [[nodiscard]] bool is_closed() const { return !socket_.is_open(); }

  private:
    enum class State { idle, receiving, working, sending, lingering };

    void enter(State state, std::chrono::duration<double> allowed);
    void serve();
    void receive();
    Dispatcher::Reply make_reply();
    /// True if it has all gone and the next request may be served.
    bool send(Response response);
    bool finish_response();
    void linger();
    void close();

    Socket socket_;
    Dispatcher& dispatcher_;
    const Limits& limits_;
    boost::beast::flat_buffer input_;
    Request request_;
    std::optional<RequestParser> parser_;
    std::string head_;
    std::string body_;
    State state_ = State::idle;
    Clock::time_point deadline_;
    bool keeps_alive_ = true;
};

}  // namespace osmroute::server
