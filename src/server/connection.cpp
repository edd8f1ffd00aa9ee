#include "server/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <fmt/core.h>
#include <poll.h>

namespace osmroute::server {
namespace {

namespace asio = boost::asio;
using Status = boost::system::error_code;

constexpr std::size_t kReadBytes = std::size_t{8} * 1024;
/// A body up to this size is copied behind its head, which is cheaper than sending two buffers.
constexpr std::size_t kShortBodyBytes = 2048;
/// A client must take a large answer at least this fast.
constexpr double kSlowestBytesPerSecond = 100e3;
constexpr std::chrono::seconds kLinger(1);
/// A client has stalled when it takes longer than this to move so many bytes.
constexpr std::chrono::seconds kStall(2);
constexpr std::size_t kProgressBytes = std::size_t{64} * 1024;

}  // namespace

Connection::Connection(Socket socket, Dispatcher& dispatcher)
    : socket_(std::move(socket)), dispatcher_(dispatcher), limits_(dispatcher.settings().limits) {
    Status ignored;
    socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    socket_.non_blocking(true, ignored);
    parser_.emplace(request_, limits_);
    enter(State::idle, limits_.timeout);
}

void Connection::enter(State state, std::chrono::duration<double> allowed) {
    state_ = state;
    last_progress_ = Clock::now();
    deadline_ = last_progress_ + std::chrono::duration_cast<Clock::duration>(allowed);
}

void Connection::serve() {
    while (input_.size() > 0) {
        try {
            parse_input();
        } catch (const Refusal& refusal) {
            return refuse(refusal);
        }
        if (!parser_->is_done()) {
            // The deadline is for the whole request, so sending it a byte at a time gains nothing.
            if (state_ == State::idle) enter(State::receiving, limits_.timeout);
            Status status;
            if (parser_->take_expectation()) {
                asio::write(socket_, asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), status);
            }
            if (status) return close();
            break;
        }
        state_ = State::working;
        keeps_alive_ = keeps_alive_ && parser_->keep_alive();
        std::optional<Response> response = dispatcher_.answer(request_, Clock::now(), [this] { return make_reply(); });
        if (!response || !send(std::move(*response))) return;
    }
    receive();
}

void Connection::parse_input() {
    input_.consume(parser_->read({static_cast<const char*>(input_.data().data()), input_.size()}));
    const std::size_t size = request_.body.size();
    if (size == counted_body_bytes_) return;
    if (size / kProgressBytes != counted_body_bytes_ / kProgressBytes) last_progress_ = Clock::now();
    count_body(size);
    if (size > kProgressBytes && dispatcher_.metrics().body_bytes - size > Limits::kHeldBodyBytes) {
        throw Refusal(kBusy, "Too many large requests are arriving; try again");
    }
}

void Connection::count_body(std::size_t bytes) {
    // The difference wraps round when it is negative, and the sum wraps back.
    if (bytes != counted_body_bytes_)
        dispatcher_.metrics().body_bytes += bytes - std::exchange(counted_body_bytes_, bytes);
}

void Connection::receive() {
    socket_.async_read_some(input_.prepare(kReadBytes), [self = shared_from_this()](Status status, std::size_t count) {
        // A request that timed out has been refused, and the refusal has the socket now.
        if (self->state_ != State::idle && self->state_ != State::receiving) return;
        // The read may have been done, with this call still to come, when the connection was dropped.
        if (status || self->is_closed()) return self->close();
        self->input_.commit(count);
        self->serve();
    });
}

Dispatcher::Reply Connection::make_reply() {
    auto send_from_home = [self = shared_from_this(), home = socket_.get_executor()](Response response) mutable {
        // The worker must not be the last to hold the connection.
        asio::post(home, [back = std::move(self), answer = std::move(response)]() mutable {
            if (!back->is_closed() && back->send(std::move(answer))) back->serve();
        });
    };
    return {std::move(send_from_home), &is_abandoned_};
}

void Connection::refuse(const Refusal& refusal) {
    keeps_alive_ = false;
    send(dispatcher_.refuse(request_, refusal));
}

bool Connection::send(Response response) {
    count_body(0);
    std::string().swap(request_.body);
    head_.clear();
    write_head(head_, response, dispatcher_.settings().cors, keeps_alive_);
    head_.erase(0, std::exchange(sent_ahead_, 0));
    if (request_.method != Method::head) {
        response.body.size() <= kShortBodyBytes ? head_ += response.body : body_ = std::move(response.body);
    }
    std::array<asio::const_buffer, 2> parts{asio::buffer(head_), asio::buffer(body_)};
    // Nearly every answer fits in the socket's buffer, and then needs no trip through the event loop.
    Status status;
    const std::size_t sent = body_.empty() ? socket_.write_some(parts[0], status) : socket_.write_some(parts, status);
    const std::size_t size = head_.size() + body_.size();
    if (sent == size) return finish_response();

    parts[0] += sent;
    parts[1] += sent - std::min(sent, head_.size());
    enter(State::sending,
          limits_.timeout + std::chrono::duration<double>(static_cast<double>(size) / kSlowestBytesPerSecond));
    dispatcher_.metrics().unsent_bytes += size;
    const auto note_progress = [this](Status failure, std::size_t /*count*/) {
        last_progress_ = Clock::now();
        return failure ? 0 : SIZE_MAX;
    };
    asio::async_write(socket_, parts, note_progress,
                      [self = shared_from_this(), size](Status failure, std::size_t /*count*/) {
                          self->dispatcher_.metrics().unsent_bytes -= size;
                          if (failure || self->is_closed()) return self->close();
                          if (self->finish_response()) self->serve();
                      });
    return false;
}

bool Connection::finish_response() {
    std::string().swap(body_);
    if (!keeps_alive_) {
        Status ignored;
        socket_.cancel(ignored);
        socket_.shutdown(Socket::shutdown_send, ignored);
        enter(State::lingering, kLinger);
        linger();
        return false;
    }
    parser_.emplace(request_, limits_);
    enter(State::idle, limits_.timeout);
    return true;
}

// To close with input unread would reset the connection, and the client could lose the answer.
void Connection::linger() {
    input_.clear();
    socket_.async_read_some(
        input_.prepare(kReadBytes),
        [self = shared_from_this()](Status status, std::size_t /*count*/) { status ? self->close() : self->linger(); });
}

void Connection::wind_down() {
    keeps_alive_ = false;
    // A request may be on its way already, and a client that is kept busy will send one at once.
    if (state_ == State::idle) enter(State::idle, std::chrono::milliseconds(200));
}

void Connection::look_in(Clock::time_point now) {
    if (is_closed()) return;
    if (state_ == State::working) {
        if (has_client_gone()) close();
    } else if (now >= deadline_ || is_in_the_way(now)) {
        if (state_ != State::receiving) return close();
        refuse(Refusal(kTimeout, now < deadline_ ? "The request stalled while the server was crowded; try again"
                                                 : fmt::format("The request did not arrive within {:g} s",
                                                               limits_.timeout.count())));
    }
}

bool Connection::is_in_the_way(Clock::time_point now) const {
    if (now - last_progress_ < kStall) return false;
    const Metrics& metrics = dispatcher_.metrics();
    const std::size_t free = limits_.connections - std::min<std::size_t>(metrics.connections, limits_.connections);
    return free < limits_.connections / 10 ||
           (counted_body_bytes_ > kProgressBytes && metrics.body_bytes > Limits::kHeldBodyBytes / 2) ||
           (state_ == State::sending && metrics.unsent_bytes > Limits::kUnsentBytes / 2);
}

// A client that has closed looks like one that has only finished sending, until it answers a byte with a reset. Every
// answer starts with the same byte, so that one can go early.
bool Connection::has_client_gone() {
    pollfd peer{socket_.native_handle(), POLLRDHUP, 0};
    if (::poll(&peer, 1, 0) <= 0) return false;
    if ((peer.revents & (POLLERR | POLLHUP)) != 0) return true;
    Status ignored;
    if (sent_ahead_ == 0) sent_ahead_ = socket_.write_some(asio::buffer(kStatusLineStart.data(), 1), ignored);
    return false;
}

void Connection::close() {
    if (is_closed()) return;
    is_abandoned_ = true;
    count_body(0);
    --dispatcher_.metrics().connections;
    Status ignored;
    // Or the system would go on holding the rest of the answer for the client.
    if (state_ == State::sending) socket_.set_option(Socket::linger(true, 0), ignored);
    socket_.close(ignored);
}

}  // namespace osmroute::server
