#include <fmt/core.h>

#include <vector>

#include "base/text.hpp"
#include "format/page.hpp"
#include "format/vector_tile.hpp"
#include "server/endpoints.hpp"
#include "server/query.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

unsigned tile_number(std::string_view name, std::string_view text) {
    constexpr std::size_t kLimit = std::size_t{1} << kDeepestZoom;
    const Value value{name, text};
    const std::size_t number = value.whole_number();
    if (number >= kLimit) value.refuse(fmt::format("a number below {}", kLimit));
    return static_cast<unsigned>(number);
}

}  // namespace

Task page_endpoint(const Call& call) {
    static const std::string headers = fmt::format(
        "Content-Security-Policy: {}\r\nReferrer-Policy: no-referrer\r\nCache-Control: no-cache\r\n", kPagePolicy);
    const std::string_view path = path_of(call.request.target);
    const std::optional<StaticFile> file = page_file(path);
    if (!file) throw Refusal(kNotFound, fmt::format("There is no file {}; the map page is at /", cited(path)));
    return ready({std::string(file->body), file->content_type, headers});
}

Task tiles_endpoint(const Call& call) {
    constexpr std::string_view kSuffix = ".mvt";
    const std::string_view path = path_of(call.rest());
    std::vector<std::string_view> parts = split(path, '/');
    if (parts.size() != 4 || !parts[3].ends_with(kSuffix)) {
        throw Refusal(kNotFound, "A tile's URL is /tiles/{z}/{x}/{y}.mvt");
    }
    parts[3].remove_suffix(kSuffix.size());
    const unsigned z = tile_number("z", parts[1]);
    const unsigned x = tile_number("x", parts[2]);
    const unsigned y = tile_number("y", parts[3]);

    const bool names_this_map = call.rest().substr(path.size()) == "?map_version=" + call.served.version();
    const std::string_view caching =
        names_this_map ? "Cache-Control: max-age=31536000, immutable\r\n" : "Cache-Control: no-cache\r\n";
    return {true, [&map = call.served.map(), z, x, y, caching] {
                return Response{vector_tile(map, z, x, y), kVectorTileType, caching};
            }};
}

}  // namespace osmroute::server
