#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute::checker {

using Tags = std::map<std::string, std::string, std::less<>>;

// Empty if the key is absent.
inline std::string_view value_of(const Tags& tags, std::string_view key) {
    const auto tag = tags.find(key);
    return tag == tags.end() ? std::string_view{} : std::string_view{tag->second};
}

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}

inline std::string_view trimmed(std::string_view text) {
    const auto first = text.find_first_not_of(' ');
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(' ') - first + 1);
}

// The parts of a value such as "destination; forestry".
inline std::vector<std::string_view> list_items(std::string_view list) {
    std::vector<std::string_view> items;
    while (!list.empty()) {
        const auto separator = list.find(';');
        items.push_back(trimmed(list.substr(0, separator)));
        list.remove_prefix(separator == std::string_view::npos ? list.size() : separator + 1);
    }
    return items;
}

}  // namespace osmroute::checker
