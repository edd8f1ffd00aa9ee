#include "server/dispatcher.hpp"

#include <boost/asio/post.hpp>
#include <fmt/chrono.h>

#include "base/interruption.hpp"

namespace osmroute::server {
namespace {

/// Merely to read a longer request would hold up the others on its thread.
constexpr std::size_t kShortRequestBytes = std::size_t{16} * 1024;

constexpr auto kMethodNames = std::to_array<std::string_view>({"GET", "HEAD", "POST", "OPTIONS", "OTHER"});

}  // namespace

Dispatcher::Dispatcher(const Settings& settings)
    : settings_(settings), maps_(settings, metrics_), workers_(settings.threads) {}

std::optional<Response> Dispatcher::answer(const Request& request, Clock::time_point start,
                                           const std::function<Reply()>& make_reply) {
    const std::size_t endpoint = endpoint_of(request.target);
    std::shared_ptr<const ServedMap> served = maps_.current();
    const Call call{request, *served, settings_, metrics_};
    Response response;
    try {
        Task task = request.target.size() + request.body.size() <= kShortRequestBytes
                        ? plan(endpoint, call)
                        : Task{true, [=] { return plan(endpoint, call).run(); }};
        if (task.is_costly) {
            Reply reply = make_reply();
            admit_costly();
            boost::asio::post(workers_, [this, &request, endpoint, start, kept = std::move(served),
                                         run = std::move(task.run), back = std::move(reply)] {
                Response late;
                try {
                    const Interruptible work(*back.is_abandoned);
                    Interruptible::check();
                    late = run();
                } catch (const std::exception&) {
                    late = response_to_exception();
                }
                --metrics_.costly_requests;
                record(request, endpoint, late, start);
                back.send(std::move(late));
            });
            return std::nullopt;
        }
        response = task.run();
    } catch (const std::exception&) {
        response = response_to_exception();
    }
    record(request, endpoint, response, start);
    return response;
}

void Dispatcher::admit_costly() {
    if (metrics_.unsent_bytes > Limits::kUnsentBytes) {
        throw Refusal(kBusy, "Too many large answers wait for slow clients; try again");
    }
    if (metrics_.costly_requests++ < settings_.threads + settings_.limits.queue) return;
    --metrics_.costly_requests;
    throw Refusal(kBusy,
                  "Too many costly requests are waiting; try again, or raise the server's --threads or --max-queue");
}

Response Dispatcher::refuse(const Request& request, const Refusal& refusal) {
    Response response = refusal.response();
    record(request, endpoint_of(request.target), response, Clock::now());
    return response;
}

void Dispatcher::record(const Request& request, std::size_t endpoint, const Response& response,
                        Clock::time_point start) {
    const Clock::duration time = Clock::now() - start;
    metrics_.count(endpoint, response.status, time);
    if (settings_.request_log == RequestLog::none && response.status != kInternalError.status) return;
    settings_.log(fmt::format("{:%FT%TZ} {} {} {} {} bytes {:.3f} ms", fmt::gmtime(std::time(nullptr)),
                              kMethodNames[static_cast<std::size_t>(request.method)],
                              settings_.request_log == RequestLog::urls ? request.target : endpoints_[endpoint],
                              response.status, response.body.size(),
                              std::chrono::duration<double, std::milli>(time).count()));
}

}  // namespace osmroute::server
