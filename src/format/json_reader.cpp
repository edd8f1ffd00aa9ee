#include "format/json_reader.hpp"

#include <rapidjson/error/en.h>

#include <algorithm>

namespace osmroute {

std::optional<JsonFault> read_json(std::string_view text, rapidjson::Document& document) {
    const auto fault_at = [&](std::size_t byte, std::string_view cause) {
        return JsonFault{byte, static_cast<std::size_t>(std::ranges::count(text.substr(0, byte), '\n')) + 1, cause};
    };
    // RapidJSON would take it for the end, and drop the rest without a word.
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
        return fault_at(nul, "It holds a NUL byte; save it as UTF-8.");
    // Without recursion, no depth of nesting can overflow the stack.
    document.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag>(text.data(), text.size());
    if (!document.HasParseError()) return std::nullopt;
    return fault_at(document.GetErrorOffset(), rapidjson::GetParseError_En(document.GetParseError()));
}

}  // namespace osmroute
