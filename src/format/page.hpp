#pragma once

#include <optional>
#include <string_view>

namespace osmroute {

/// The Content-Security-Policy of the map page: it loads its own files, asks its own server, and does nothing else.
inline constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'";

struct StaticFile {
    std::string_view content_type;
    std::string_view body;
};

/// The map page, at `/`, or one of the files that it loads, under `/page/`. They are all part of the program.
std::optional<StaticFile> page_file(std::string_view path);

}  // namespace osmroute
