#include "import/xml_screening.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <string_view>

#include "base/text.hpp"

namespace osmroute {
namespace {

struct Screener {
    XmlScreening found;
    bool in_remark = false;

    void start_element(std::string_view name, const char** attributes) {
        if (found.root.empty()) found.root = name;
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
        [](void* data, const char* /*name*/) { screener_at(data).in_remark = false; });
    XML_SetCharacterDataHandler(parser.get(), [](void* data, const char* text, int size) {
        if (screener_at(data).in_remark) screener_at(data).found.remark.append(text, static_cast<std::size_t>(size));
    });

    XmlScreening& found = screener.found;
    for (bool is_last = false; !is_last && (found.root.empty() || found.root == "osm");) {
        const std::string piece = read();
        is_last = piece.empty();
        if (XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), is_last ? 1 : 0) == XML_STATUS_OK)
            continue;
        found.syntax_error = fmt::format("line {}: {}", XML_GetCurrentLineNumber(parser.get()),
                                         XML_ErrorString(XML_GetErrorCode(parser.get())));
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
