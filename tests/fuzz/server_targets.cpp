#include <utf8.h>

#include <tuple>

#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "server/endpoints.hpp"
#include "server/refusal.hpp"
#include "server/request_parser.hpp"
#include "support/json.hpp"

namespace osmroute::fuzz {
namespace {

using namespace server;

void check_response(const Response& response) {
    require(response.status < 500, "no request is an internal error: " + response.body);
    if (response.content_type.find("json") == std::string_view::npos) return;
    require(utf8::is_valid(response.body), "an answer is UTF-8");
    const test::Json json(response.body);
    require(response.status == 200 || !json["message"].text().empty(), "a refusal gives its cause");
}

struct Received {
    std::vector<std::tuple<Method, std::string, std::string>> requests;
    bool is_refused = false;
};

/// As a connection reads, when the bytes arrive that many at a time.
Received receive(std::string_view input, std::size_t piece_size) {
    const Limits limits{.header_bytes = 300, .body_bytes = 100};
    Received received;
    Request request;
    std::optional<RequestParser> parser(std::in_place, request, limits);
    try {
        for (std::size_t used = 0, arrived = 0; arrived < input.size();) {
            arrived = std::min(arrived + piece_size, input.size());
            while (used < arrived) {
                used += parser->read(input.substr(used, arrived - used));
                require(request.target.size() <= limits.header_bytes && request.body.size() <= limits.body_bytes,
                        "a request is within the limits");
                if (!parser->is_done()) break;
                received.requests.emplace_back(request.method, request.target, request.body);
                parser.emplace(request, limits);
            }
            require(used <= arrived && arrived - used <= limits.header_bytes, "what waits to be read is bounded");
        }
    } catch (const Refusal& refusal) {
        check_response(refusal.response());
        received.is_refused = true;
    }
    return received;
}

}  // namespace

void fuzz_http(std::string_view input) {
    const Received whole = receive(input, input.size());
    for (const std::size_t piece_size : {1, 13}) {
        const Received pieces = receive(input, piece_size);
        require(whole.is_refused || pieces.is_refused || pieces.requests == whole.requests,
                "how the bytes arrive does not change the requests");
    }
}

void fuzz_url(std::string_view input) {
    static const ServedMap served(MemoryFile(town_map({"car", "foot"})).path(), MapFile::Loading::copied);
    static const Metrics metrics(endpoint_names());
    // Low enough for short inputs to pass them, and for every answer to be quick.
    static const Settings settings{.limits = {.points = 12, .trace_points = 20, .table_size = 8}};
    Request request;
    request.target = take_part(input, '\n');
    if (request.target.empty()) return;  // HTTP has no such request.
    request.body = input;
    request.method = input.empty() ? Method::get : Method::post;
    Response response;
    try {
        response = plan(endpoint_of(request.target), {request, served, settings, metrics}).run();
    } catch (...) {
        response = response_to_exception();
    }
    check_response(response);
}

}  // namespace osmroute::fuzz
