#include "base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

namespace osmroute {

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::optional<double> take_number(std::string_view& text) {
    const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
    double number = 0;
    const auto [end, error] = std::from_chars(text.data() + (has_plus ? 1 : 0), text.data() + text.size(), number);
    if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    const std::optional<double> number = take_number(text);
    return text.empty() ? number : std::nullopt;
}

std::string valid_utf8(std::string_view text) {
    // The space ends a sequence that was cut short, which the library would refuse and not replace.
    std::string valid = utf8::replace_invalid(std::string(text) + ' ');
    if (valid.ends_with(' ')) valid.pop_back();
    return valid;
}

std::string printable(std::string_view text) {
    std::u32string characters = utf8::utf8to32(valid_utf8(text));
    const auto is_control = [](char32_t c) {
        return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
               c == 0xFFFE || c == 0xFFFF;
    };
    std::ranges::replace_if(characters, is_control, U'\uFFFD');
    return utf8::utf32to8(characters);
}

std::string with_commas(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

}  // namespace osmroute
