#pragma once

#include <rapidjson/document.h>

#include <cstddef>
#include <optional>
#include <string_view>

#include "format/json_allocator.hpp"

namespace osmroute {

using JsonDocument =
    rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<JsonAllocator>, JsonAllocator>;
using JsonValue = JsonDocument::ValueType;

struct JsonFault {
    std::size_t byte;
    std::size_t line;
    std::string_view cause;
};

/// Fills the document, or says why the text is not JSON. Numbers stay text, for `parse_number`: RapidJSON's exact
/// conversion misreads some, such as 0e100, and crashes on others.
std::optional<JsonFault> read_json(std::string_view text, JsonDocument& document);

/// A string or a number; empty for anything else.
inline std::string_view text_of(const JsonValue& json) {
    return json.IsString() ? std::string_view(json.GetString(), json.GetStringLength()) : "";
}

}  // namespace osmroute
