#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute {

std::string_view trimmed(std::string_view text);

/// The trimmed parts between separators.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes the first part and its separator from `text`, and returns that part.
inline std::string_view take_part(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(part.size() < text.size() ? part.size() + 1 : part.size());
    return part;
}

std::string lower_case(std::string_view text);

/// Removes a finite decimal number from the front of `text`, if one stands there.
std::optional<double> take_number(std::string_view& text);

/// The finite number that is the whole of `text`, apart from spaces around it.
std::optional<double> parse_number(std::string_view text);

std::string valid_utf8(std::string_view text);

/// Text that is safe in a terminal or in XML: control characters, which could move the cursor or reorder the line,
/// become U+FFFD.
std::string printable(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t count);

}  // namespace osmroute
