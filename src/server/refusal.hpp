#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "server/http.hpp"

namespace osmroute::server {

/// One of OSRM's error codes, or of the few that we add, with its HTTP status.
struct Code {
    std::string_view name;
    unsigned status = 400;
    std::string_view headers{};
};

inline constexpr Code kInvalidUrl{"InvalidUrl"};
inline constexpr Code kInvalidService{"InvalidService"};
inline constexpr Code kInvalidVersion{"InvalidVersion"};
/// The text cannot be read.
inline constexpr Code kInvalidQuery{"InvalidQuery"};
/// It can, but a count or an index does not fit.
inline constexpr Code kInvalidOptions{"InvalidOptions"};
inline constexpr Code kInvalidValue{"InvalidValue"};
inline constexpr Code kNoSegment{"NoSegment"};
inline constexpr Code kNoRoute{"NoRoute"};
inline constexpr Code kNoMatch{"NoMatch"};
inline constexpr Code kTooBig{"TooBig"};
inline constexpr Code kNotImplemented{"NotImplemented"};
inline constexpr Code kNotFound{"InvalidUrl", 404};
inline constexpr Code kWrongMethod{"NotImplemented", 405, "Allow: GET, HEAD, POST, OPTIONS\r\n"};
inline constexpr Code kTimeout{"Timeout", 408};
inline constexpr Code kBodyTooBig{"TooBig", 413};
inline constexpr Code kUrlTooBig{"TooBig", 414};
/// Only the log and the metrics see it, as the client has gone. The status is the one that nginx logs.
inline constexpr Code kAbandoned{"Abandoned", 499};
inline constexpr Code kInternalError{"InternalError", 500};
inline constexpr Code kBusy{"Busy", 503, "Retry-After: 1\r\n"};

/// Thrown to answer a request with an error.
class Refusal : public std::runtime_error {
  public:
    /// `detail` is for what a message that clients parse has no room for.
    Refusal(const Code& code, const std::string& message, std::string detail = {})
        : std::runtime_error(message), code_(code), detail_(std::move(detail)) {}

    [[nodiscard]] Response response() const;

  private:
    Code code_;
    std::string detail_;
};

/// The answer for the exception that is being handled.
Response response_to_exception();

/// A client's text for a message: in quotes, and cut short if it is long.
std::string cited(std::string_view text);

}  // namespace osmroute::server
