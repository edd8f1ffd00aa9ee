#include "format/page.hpp"

namespace osmroute {
namespace {

using namespace std::string_view_literals;

struct EmbeddedFile {
    std::string_view path;
    std::string_view body;
};

constexpr EmbeddedFile kFiles[] = {
#include "page_files.inc"
};

std::string_view content_type_of(std::string_view path) {
    if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (path.ends_with(".css")) return "text/css; charset=utf-8";
    if (path.ends_with(".svg")) return "image/svg+xml";
    return "text/html; charset=utf-8";
}

}  // namespace

std::optional<StaticFile> page_file(std::string_view path) {
    for (const EmbeddedFile& file : kFiles) {
        if (file.path == path) return StaticFile{content_type_of(path), file.body};
    }
    return std::nullopt;
}

}  // namespace osmroute
