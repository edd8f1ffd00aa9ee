#pragma once

#include <boost/beast/http/basic_parser.hpp>

#include "server/http.hpp"
#include "server/settings.hpp"

namespace osmroute::server {

/// Reads one request. Beast's own parser would allocate each header; this keeps only what the server uses.
class RequestParser final : public boost::beast::http::basic_parser<true> {
  public:
    /// Fills `request`, whose memory is used again.
    RequestParser(Request& request, const Limits& limits);

    /// Returns how many of the bytes it used; the rest must be offered again, with any that follow. Throws `Refusal`.
    std::size_t read(std::string_view bytes);

    /// True once, if the client waits for leave to send its body.
    bool take_expectation() { return is_header_done() && std::exchange(expects_continue_, false); }

  private:
    using Text = boost::beast::string_view;
    using Status = boost::beast::error_code;

    void on_request_impl(boost::beast::http::verb method, Text /*name*/, Text target, int /*version*/,
                         Status& /*status*/) override;
    void on_field_impl(boost::beast::http::field field, Text /*name*/, Text value, Status& /*status*/) override;
    std::size_t on_body_impl(Text part, Status& /*status*/) override;
    std::size_t on_chunk_body_impl(std::uint64_t /*left*/, Text part, Status& status) override {
        return on_body_impl(part, status);
    }
    void on_response_impl(int /*code*/, Text /*reason*/, int /*version*/, Status& /*status*/) override {}
    void on_header_impl(Status& /*status*/) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>& /*length*/, Status& /*status*/) override {}
    void on_chunk_header_impl(std::uint64_t /*size*/, Text /*extensions*/, Status& /*status*/) override {}
    void on_finish_impl(Status& /*status*/) override {}

    Request& request_;
    const Limits& limits_;
    std::size_t header_bytes_ = 0;
    bool expects_continue_ = false;
};

}  // namespace osmroute::server
