#include "server/refusal.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "base/interruption.hpp"
#include "base/text.hpp"
#include "format/json_writer.hpp"

namespace osmroute::server {
namespace {

const Code& code_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::bad_request:
        case ErrorCode::bad_input:
            return kInvalidValue;
        case ErrorCode::no_road:
            return kNoSegment;
        case ErrorCode::no_route:
            return kNoRoute;
        default:
            return kInternalError;
    }
}

}  // namespace

Response Refusal::response() const {
    JsonWriter json;
    json.object([&] {
        json.member("code", code_.name);
        json.member("message", valid_utf8(what()));
        if (!detail_.empty()) json.member("detail", valid_utf8(detail_));
    });
    return {.body = json.text(), .headers = code_.headers, .status = code_.status};
}

Response response_to_exception() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return refusal.response();
    } catch (const Error& error) {
        return Refusal(code_of(error.code()), error.what()).response();
    } catch (const Interrupted& interrupted) {
        return Refusal(kAbandoned, interrupted.what()).response();
    } catch (const std::bad_alloc&) {
        return Refusal(kBusy, "The server is out of memory; try again, or ask for less").response();
    } catch (const std::exception& error) {
        return Refusal(kInternalError, error.what()).response();
    }
}

std::string cited(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return fmt::format("'{}{}'", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

}  // namespace osmroute::server
