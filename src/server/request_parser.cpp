#include "server/request_parser.hpp"

#include <fmt/core.h>

#include "server/refusal.hpp"

namespace osmroute::server {

namespace http = boost::beast::http;

RequestParser::RequestParser(Request& request, const Limits& limits) : request_(request), limits_(limits) {
    request.target.clear();
    std::string().swap(request.body);
    header_limit(limits.header_bytes);
    body_limit(limits.body_bytes);
}

std::size_t RequestParser::read(std::string_view bytes) {
    std::size_t used = 0;
    Status status;
    while (!status && !is_done() && used < bytes.size()) {
        const bool is_in_header = !is_header_done();
        // Beast asserts that it has at least this much of a last chunk, and a chunked body always has one to come.
        constexpr std::string_view kLastChunk = "0\r\n\r\n";
        if (!is_in_header && chunked() && bytes.size() - used < kLastChunk.size()) break;
        const std::size_t count = put(boost::asio::buffer(bytes.substr(used)), status);
        used += count;
        if (is_in_header) header_bytes_ += count;
    }
    // Beast's limit holds for each piece that it is given, and not at all for the line that starts a chunk.
    const bool is_endless = status == http::error::need_more && bytes.size() - used > limits_.header_bytes;
    if (status == http::error::header_limit || header_bytes_ > limits_.header_bytes || is_endless) {
        throw Refusal(kUrlTooBig, fmt::format("The URL and headers are over the limit of {} bytes; use POST, or raise "
                                              "the server's --max-url",
                                              limits_.header_bytes));
    }
    if (status == http::error::body_limit) {
        throw Refusal(kBodyTooBig, fmt::format("The body is over the limit of {} bytes; send less, or raise the "
                                               "server's --max-body",
                                               limits_.body_bytes));
    }
    if (status && status != http::error::need_more) {
        throw Refusal(kInvalidUrl, fmt::format("The request is not HTTP/1.0 or 1.1: {}", status.message()));
    }
    return used;
}

void RequestParser::on_request_impl(http::verb method, Text /*name*/, Text target, int /*version*/,
                                    Status& /*status*/) {
    request_.method = method == http::verb::get       ? Method::get
                      : method == http::verb::post    ? Method::post
                      : method == http::verb::head    ? Method::head
                      : method == http::verb::options ? Method::options
                                                      : Method::other;
    request_.target.assign(target.data(), target.size());
}

void RequestParser::on_field_impl(http::field field, Text /*name*/, Text value, Status& /*status*/) {
    if (field == http::field::expect) expects_continue_ = boost::beast::iequals(value, "100-continue");
}

std::size_t RequestParser::on_body_impl(Text part, Status& /*status*/) {
    request_.body.append(part.data(), part.size());
    return part.size();
}

}  // namespace osmroute::server
