#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>

namespace osmroute {

enum class ErrorCode {
    bad_request,  ///< An argument or option that cannot be honoured.
    bad_input,    ///< An OSM or other input file that cannot be used.
    bad_profile,  ///< A mistake in a profile.
    bad_map,      ///< A map that is missing, damaged or of a newer format.
    io,           ///< The system refused to read or write.
    no_road,      ///< No open road is near a point.
    no_route,     ///< The points are on roads that do not connect.
};

/// What the library throws. The message names the cause and, where there is one, the fix.
class Error : public std::runtime_error {
  public:
    Error(ErrorCode code, const std::string& message, std::optional<std::size_t> point = {})
        : std::runtime_error(message), code_(code), point_(point) {}

    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

    /// The point of the request that it is about, if any, counted from 0. A table's targets follow its sources.
    [[nodiscard]] std::optional<std::size_t> point() const noexcept { return point_; }

  private:
    ErrorCode code_;
    std::optional<std::size_t> point_;
};

}  // namespace osmroute
