#include "profile/schedule.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "base/ids.hpp"
#include "base/text.hpp"

namespace osmroute {
namespace {

constexpr auto kWeekdays =
    std::to_array<std::string_view>({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
constexpr auto kMonths =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});
constexpr int kMinutesPerDay = 1440;

}  // namespace

/// Each `take_` function leaves the text as it was if it finds nothing.
class Schedule::Parser {
  public:
    explicit Parser(std::string_view text) : rest_(text) {}

    std::optional<Schedule> parse() && {
        for (bool replaces = false; !trimmed(rest_).empty();) {
            const std::size_t before = trimmed(rest_).size();
            Rule rule = take_rule();
            rule.replaces_earlier = replaces;
            if (trimmed(rest_).size() == before) return std::nullopt;
            schedule_.rules_.push_back(std::move(rule));
            replaces = take(";");
            if (!replaces) take(",");
        }
        return schedule_.rules_.empty() ? std::nullopt : std::optional(std::move(schedule_));
    }

  private:
    bool take(std::string_view word) {
        if (!trimmed(rest_).starts_with(word)) return false;
        rest_ = trimmed(rest_).substr(word.size());
        return true;
    }

    auto attempt(const auto& read) {
        const std::string_view before = rest_;
        const auto result = read();
        if (!result) rest_ = before;
        return result;
    }

    std::optional<int> take_digits(std::size_t least, std::size_t most) {
        const std::string_view text = trimmed(rest_);
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        if (count < least || count > most) return std::nullopt;
        rest_ = text.substr(count);
        return std::stoi(std::string(text.substr(0, count)));
    }

    /// A name, or at least that many of its first letters.
    std::optional<int> take_name(std::span<const std::string_view> names, std::size_t least) {
        const std::string_view text = trimmed(rest_);
        const std::string_view word = text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        const auto found = std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
        if (word.size() < least || found == names.end()) return std::nullopt;
        rest_ = text.substr(word.size());
        return static_cast<int>(found - names.begin());
    }

    bool take_dash() { return take("-") || take("–"); }

    /// Items with commas between them. A comma before anything else starts the next rule.
    void take_list(const auto& take_item) {
        for (bool more = attempt(take_item); more;) more = attempt([&] { return take(",") && take_item(); });
    }

    std::optional<int> take_time() {
        return attempt([&]() -> std::optional<int> {
            const std::optional<int> hour = take_digits(1, 2);
            // Whole hours, as in "15-17" and `hour_on=7`.
            if (hour && !take(":")) return *hour <= 24 ? std::optional(*hour * 60) : std::nullopt;
            const std::optional<int> minute = hour ? take_digits(2, 2) : std::nullopt;
            attempt([&] { return take(":") && take_digits(2, 2); });  // Seconds are too fine to matter.
            return minute && *hour <= 48 && *minute < 60 ? std::optional(*hour * 60 + *minute) : std::nullopt;
        });
    }

    /// A number that does not start a time.
    std::optional<int> take_day() {
        return attempt([&] {
            const std::optional<int> day = take_digits(1, 2);
            const bool starts_time = rest_.size() > 1 && rest_[0] == ':' && rest_[1] >= '0' && rest_[1] <= '9';
            return day >= 1 && day <= 31 && !starts_time ? day : std::nullopt;
        });
    }

    /// The days of a year, a month or one date.
    std::optional<Range> take_date() {
        return attempt([&]() -> std::optional<Range> {
            const std::optional<int> year = attempt([&] {
                const std::optional<int> digits = take_digits(4, 4);
                return digits >= 1970 ? digits : std::nullopt;
            });
            const int base = year.value_or(0) * 10'000;
            const auto iso = attempt([&] {
                const std::optional<int> month = year && take("-") ? take_digits(2, 2) : std::nullopt;
                const std::optional<int> day = month >= 1 && month <= 12 && take("-") ? take_day() : std::nullopt;
                return day ? std::optional(base + *month * 100 + *day) : std::nullopt;
            });
            if (iso) return Range{*iso, *iso};
            const std::optional<int> month = take_name(kMonths, 3);
            if (!month) return year ? std::optional(Range{base + 101, base + 1231}) : std::nullopt;
            const std::optional<int> day = take_day();
            return Range{base + (*month + 1) * 100 + day.value_or(1), base + (*month + 1) * 100 + day.value_or(31)};
        });
    }

    bool take_dates(Rule& rule) {
        std::optional<Range> range = take_date();
        if (!range) return false;
        if (take_dash()) {
            const std::optional<Range> end = take_date();
            const std::optional<int> day = end ? std::nullopt : take_day();
            if (!end && !day) return false;
            range->last = end ? end->last : range->first / 100 * 100 + *day;
            // "2027 Nov 01-Mar 31" ends in the next year.
            if (range->first >= 10'000 && range->last < 10'000) {
                range->last += range->first / 10'000 * 10'000 + (range->last < range->first % 10'000 ? 10'000 : 0);
            }
            if (range->first < 10'000 && range->last >= 10'000) return false;
        }
        rule.dates.push_back(*range);
        return true;
    }

    bool take_weekdays(Rule& rule) {
        if (take("ph") || take("sh")) {
            rule.weekdays = rule.weekdays.value_or(0);
            return schedule_.mentions_holidays_ = true;
        }
        const std::optional<int> first = take_name(kWeekdays, 2);
        const std::optional<int> last = first && take_dash() ? take_name(kWeekdays, 2) : first;
        if (!last) return false;
        for (int day = *first;; day = (day + 1) % 7) {
            rule.weekdays = static_cast<std::uint8_t>(rule.weekdays.value_or(0) | 1 << day);
            if (day == *last) return true;
        }
    }

    bool take_times(Rule& rule) {
        const std::optional<int> from = take_time();
        const std::optional<int> to = from && take_dash() ? take_time() : std::nullopt;
        if (to) rule.times.push_back({*from, *to + (*to <= *from ? kMinutesPerDay : 0)});
        return to.has_value();
    }

    Rule take_rule() {
        Rule rule;
        if (take("24/7")) return rule;
        take_list([&] { return take_dates(rule); });
        if (!rule.dates.empty()) take(":");
        take_list([&] { return take_weekdays(rule); });
        if (rule.weekdays) take(":");
        take_list([&] { return take_times(rule); });
        rule.is_off = take("off") || take("closed");
        return rule;
    }

    std::string_view rest_;
    Schedule schedule_;
};

std::optional<Schedule> Schedule::parse(std::string_view text) {
    const std::string lower = lower_case(text);
    return Parser(lower).parse();
}

bool Schedule::Rule::applies_on(const CalendarDay& day) const {
    const auto holds = [&](Range range) {
        const int date = (range.first >= 10'000 ? day.year * 10'000 : 0) + day.month * 100 + day.day;
        return range.first <= range.last || range.first >= 10'000 ? date >= range.first && date <= range.last
                                                                  : date >= range.first || date <= range.last;
    };
    return (!weekdays || (*weekdays >> day.weekday & 1) != 0) && (dates.empty() || std::ranges::any_of(dates, holds));
}

bool Schedule::holds_on(const CalendarDay& day, int minute) const {
    bool holds = false;
    for (const Rule& rule : rules_) {
        if (!rule.applies_on(day)) continue;
        const bool is_in_hours = rule.times.empty() ? minute < kMinutesPerDay || rule.is_off
                                                    : std::ranges::any_of(rule.times, [&](Range range) {
                                                          return minute >= range.first && minute < range.last;
                                                      });
        // Mappers also put a semicolon between two spans of hours and mean both.
        if (rule.replaces_earlier && !rule.is_off && (rule.weekdays || !rule.dates.empty())) holds = false;
        if (is_in_hours) holds = !rule.is_off;
    }
    return holds;
}

bool Schedule::holds_at(Moment moment) const {
    const auto minute = static_cast<int>(raw(moment) % kSecondsPerDay / 60);
    // Hours that run past midnight belong to the day on which they start.
    return holds_on(day_of(moment), minute) ||
           holds_on(day_of(Moment{raw(moment) - kSecondsPerDay}), minute + kMinutesPerDay);
}

}  // namespace osmroute
