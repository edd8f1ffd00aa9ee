#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace osmroute::server {

enum class Method { get, head, post, options, other };

struct Request {
    Method method = Method::get;
    /// The path and query, still percent-encoded.
    std::string target;
    std::string body;
};

struct Response {
    std::string body{};
    std::string_view content_type = "application/json; charset=UTF-8";
    /// Further header lines, each ending in CR LF. They are constants, so no text from outside gets into a header.
    std::string_view headers{};
    unsigned status = 200;
};

/// A request that has been read and checked, and the work that answers it.
struct Task {
    /// A costly task goes to a worker. Any other runs at once on the connection's thread, so it must take well under
    /// a millisecond.
    bool is_costly = false;
    std::function<Response()> run;
};

inline Task ready(Response response) {
    return {false, [answer = std::move(response)]() mutable { return std::move(answer); }};
}

inline constexpr std::string_view kStatusLineStart = "HTTP/1.1 ";

/// Writes the status line and the headers. `cors` is the origin to allow, if any.
void write_head(std::string& out, const Response& response, std::string_view cors, bool keeps_alive);

inline std::string_view path_of(std::string_view target) { return target.substr(0, target.find('?')); }

/// A `%` that is not followed by two hexadecimal digits stays as it is.
std::string percent_decoded(std::string_view text);

}  // namespace osmroute::server
