#include "server/http.hpp"

#include <boost/beast/http/status.hpp>
#include <fmt/format.h>

#include <charconv>

namespace osmroute::server {

void write_head(std::string& out, const Response& response, std::string_view cors, bool keeps_alive) {
    namespace http = boost::beast::http;
    const auto append = [&](const auto&... parts) { (out.append(parts.data(), parts.size()), ...); };
    using namespace std::string_view_literals;
    append(kStatusLineStart, fmt::format_int(response.status), " "sv,
           http::obsolete_reason(static_cast<http::status>(response.status)), "\r\nContent-Type: "sv,
           response.content_type, "\r\nContent-Length: "sv, fmt::format_int(response.body.size()),
           "\r\nX-Content-Type-Options: nosniff\r\n"sv, response.headers);
    if (!cors.empty()) append("Access-Control-Allow-Origin: "sv, cors, "\r\n"sv);
    append(keeps_alive ? "Connection: keep-alive\r\n\r\n"sv : "Connection: close\r\n\r\n"sv);
}

std::string percent_decoded(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (const char* at = text.begin(); at != text.end();) {
        unsigned char byte = 0;
        const bool is_escape =
            *at == '%' && text.end() - at > 2 && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
        plain += is_escape ? static_cast<char>(byte) : *at;
        at += is_escape ? 3 : 1;
    }
    return plain;
}

}  // namespace osmroute::server
