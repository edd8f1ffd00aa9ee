#include "format/json_reader.hpp"

#include <rapidjson/error/en.h>

#include <algorithm>

namespace osmroute {
namespace {

/// Where lists and objects are first nested over 100 deep. Each level takes memory, and GeoJSON needs about 8.
std::size_t find_too_deep(std::string_view text) {
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') is_in_string = !is_in_string;
        if (!is_in_string && (text[i] == ']' || text[i] == '}')) depth = std::max(depth - 1, 0);
        if (!is_in_string && (text[i] == '[' || text[i] == '{') && ++depth > 100) return i;
        if (text[i] == '\\') ++i;
    }
    return std::string_view::npos;
}

}  // namespace

std::optional<JsonFault> read_json(std::string_view text, JsonDocument& document) {
    const auto fault_at = [&](std::size_t byte, std::string_view cause) {
        return JsonFault{byte, static_cast<std::size_t>(std::ranges::count(text.substr(0, byte), '\n')) + 1, cause};
    };
    // RapidJSON would take it for the end, and drop the rest without a word.
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
        return fault_at(nul, "It holds a NUL byte; save it as UTF-8.");
    if (const std::size_t deep = find_too_deep(text); deep != std::string_view::npos)
        return fault_at(deep, "It is nested over 100 deep.");
    // Without recursion, no depth of nesting can overflow the stack.
    document.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag>(text.data(), text.size());
    if (!document.HasParseError()) return std::nullopt;
    return fault_at(document.GetErrorOffset(), rapidjson::GetParseError_En(document.GetParseError()));
}

}  // namespace osmroute
