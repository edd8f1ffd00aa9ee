#include "profile/condition.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "profile/schedule.hpp"
#include "profile/tag_values.hpp"

namespace osmroute {
namespace {

std::string_view without_brackets(std::string_view text) {
    text = trimmed(text);
    while (text.starts_with('(') && text.find_first_of("()", 1) == text.size() - 1)
        text = trimmed(text.substr(1, text.size() - 2));
    return text;
}

std::vector<std::string> parts_of(std::string_view condition) {
    constexpr std::string_view kAnd = " and ";
    std::string text = lower_case(condition);
    std::ranges::replace_if(
        text, [](char c) { return c == '(' || c == ')'; }, ' ');
    std::vector<std::string> parts;
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + kAnd.size()) {
        end = text.find(kAnd, start);
        parts.emplace_back(trimmed(std::string_view(text).substr(start, end - start)));
    }
    return parts;
}

/// Such as `weight>7.5` or `height <= 3.2 m`.
std::optional<bool> compare_size(std::string_view text, const VehicleSize& vehicle) {
    const std::size_t sign = text.find_first_of("<>");
    if (sign == std::string_view::npos) return std::nullopt;
    const std::string_view name = trimmed(text.substr(0, sign));
    const bool allows_equal = text.substr(sign + 1).starts_with('=');
    const std::string_view amount = text.substr(sign + (allows_equal ? 2 : 1));
    const bool is_weight =
        name == "weight" || name == "weightrating" || name == "maxweight" || name == "maxweightrating";
    if (!is_weight && name != "height" && name != "width" && name != "length") return std::nullopt;
    const double own = is_weight
                           ? vehicle.weight
                           : (name == "height" ? vehicle.height : (name == "width" ? vehicle.width : vehicle.length));
    const std::optional<double> limit = is_weight ? parse_tonnes(amount) : parse_metres(amount);
    if (!limit) return std::nullopt;
    return own == *limit ? allows_equal : (own > *limit) == (text[sign] == '>');
}

}  // namespace

std::vector<Clause> clauses_of(std::string_view conditional_value) {
    std::vector<Clause> clauses;
    for (std::string_view rest = conditional_value; !trimmed(rest).empty();) {
        const std::size_t at = std::min(rest.find('@'), rest.size());
        const std::string_view value = trimmed(rest.substr(0, at));
        rest.remove_prefix(std::min(at + 1, rest.size()));
        // The next clause's value may be a list, and this one's condition may have semicolons with no brackets.
        const std::string_view up_to_next = rest.substr(0, rest.find('@'));
        const std::size_t bracket = up_to_next.rfind(')');
        const std::size_t end =
            up_to_next.size() == rest.size()
                ? rest.size()
                : std::min(bracket == std::string_view::npos ? up_to_next.rfind(';')
                                                             : up_to_next.find_first_of(";,", bracket),
                           up_to_next.size());
        std::string_view condition = trimmed(rest.substr(0, end));
        if (condition.ends_with(';')) condition.remove_suffix(1);
        clauses.push_back({value, without_brackets(condition)});
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return clauses;
}

std::optional<bool> holds(std::string_view condition, const Circumstances& circumstances) {
    bool all_hold = true;
    for (const std::string& part : parts_of(condition)) {
        if (const std::optional<bool> fits = compare_size(part, circumstances.vehicle)) {
            all_hold = all_hold && *fits;
        } else if (const std::optional<Schedule> schedule = Schedule::parse(part)) {
            all_hold = all_hold && circumstances.moment && schedule->holds_at(*circumstances.moment);
        } else {
            return std::nullopt;
        }
    }
    return all_hold;
}

bool is_fully_understood(std::string_view conditional_value) {
    return std::ranges::all_of(clauses_of(conditional_value), [](const Clause& clause) {
        return std::ranges::all_of(parts_of(clause.condition), [](const std::string& part) {
            const std::optional<Schedule> schedule = Schedule::parse(part);
            return schedule ? !schedule->mentions_holidays() : compare_size(part, {}).has_value();
        });
    });
}

}  // namespace osmroute
