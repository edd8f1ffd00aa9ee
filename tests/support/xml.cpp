#include "support/xml.hpp"

#include <expat.h>

#include <memory>
#include <stdexcept>

namespace osmroute::test {
namespace {

struct Collector {
    std::string_view wanted;
    std::vector<XmlElement> found{};
    bool is_inside = false;
};

void start_element(void* data, const char* name, const char** attributes) {
    auto& collector = *static_cast<Collector*>(data);
    if (name != collector.wanted) return;
    collector.is_inside = true;
    XmlElement& element = collector.found.emplace_back();
    for (; *attributes != nullptr; attributes += 2) element.attributes[attributes[0]] = attributes[1];
}

void end_element(void* data, const char* name) {
    auto& collector = *static_cast<Collector*>(data);
    if (name == collector.wanted) collector.is_inside = false;
}

void add_text(void* data, const char* text, int size) {
    auto& collector = *static_cast<Collector*>(data);
    if (collector.is_inside) collector.found.back().text.append(text, static_cast<std::size_t>(size));
}

}  // namespace

std::vector<XmlElement> xml_elements(std::string_view document, std::string_view name) {
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
    Collector collector{name};
    XML_SetUserData(parser.get(), &collector);
    XML_SetElementHandler(parser.get(), start_element, end_element);
    XML_SetCharacterDataHandler(parser.get(), add_text);
    if (XML_Parse(parser.get(), document.data(), static_cast<int>(document.size()), 1) != XML_STATUS_OK) {
        throw std::runtime_error(std::string("malformed XML: ") + XML_ErrorString(XML_GetErrorCode(parser.get())));
    }
    return collector.found;
}

}  // namespace osmroute::test
