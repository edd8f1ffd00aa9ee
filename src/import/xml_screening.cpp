#include "import/xml_screening.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <string_view>

#include "base/text.hpp"

namespace osmroute {
namespace {

// The parser keeps every open element and the whole of an unfinished one in memory. OSM's are 3 deep, and short.
constexpr std::size_t kDeepestElement = 100;
constexpr std::size_t kMostBytesBetweenElements = 16 << 20;
constexpr std::size_t kLongestRemark = 1 << 16;

struct Screener {
    XmlScreening found;
    bool in_remark = false;
    std::size_t depth = 0;
    bool is_too_deep = false;
    std::size_t bytes_since_element = 0;

    /// Null if all is well.
    [[nodiscard]] const char* excess() const {
        if (is_too_deep) return "elements are nested over 100 deep";
        return bytes_since_element > kMostBytesBetweenElements ? "an element or text is over 16 MB long" : nullptr;
    }

    void end_element() {
        in_remark = false;
        --depth;
    }

    void add_text(std::string_view text) {
        if (in_remark && found.remark.size() < kLongestRemark) found.remark += text;
    }

    void start_element(std::string_view name, const char** attributes) {
        if (found.root.empty()) found.root = name;
        is_too_deep |= ++depth > kDeepestElement;
        bytes_since_element = 0;
        in_remark = name == "remark";
        if (name != "node" && name != "way" && name != "relation") return;
        const char* id = "";
        bool is_deleted = false;
        for (; *attributes != nullptr; attributes += 2) {
            const std::string_view key = attributes[0];
            if (key == "id") id = attributes[1];
            if (key == "action") is_deleted = std::string_view(attributes[1]) == "delete";
        }
        if (is_deleted) found.deleted.emplace(name.front(), std::strtoll(id, nullptr, 10));
    }
};

Screener& screener_at(void* data) { return *static_cast<Screener*>(data); }

}  // namespace

XmlScreening screen_xml(const std::function<std::string()>& read) {
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
    Screener screener;
    XML_SetUserData(parser.get(), &screener);
    XML_SetElementHandler(
        parser.get(),
        [](void* data, const char* name, const char** all) { screener_at(data).start_element(name, all); },
        [](void* data, const char* /*name*/) { screener_at(data).end_element(); });
    XML_SetCharacterDataHandler(parser.get(), [](void* data, const char* text, int size) {
        screener_at(data).add_text({text, static_cast<std::size_t>(size)});
    });

    XmlScreening& found = screener.found;
    for (bool is_last = false; !is_last && (found.root.empty() || found.root == "osm");) {
        const std::string piece = read();
        is_last = piece.empty();
        screener.bytes_since_element += piece.size();
        const XML_Status status =
            XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), is_last ? 1 : 0);
        const char* const problem =
            status == XML_STATUS_OK ? screener.excess() : XML_ErrorString(XML_GetErrorCode(parser.get()));
        if (problem == nullptr) continue;
        found.syntax_error = fmt::format("line {}: {}", XML_GetCurrentLineNumber(parser.get()), problem);
        // Web pages are seldom XML, so the parser may not get as far as their first element.
        if (found.root.empty() && lower_case(piece.substr(0, 1000)).find("html") != std::string::npos)
            found.root = "html";
        break;
    }
    if (lower_case(found.root) == "html") found.root = "html";
    found.remark = std::string(trimmed(found.remark));
    return std::move(found);
}

}  // namespace osmroute
