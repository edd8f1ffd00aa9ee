#include "profile/calendar.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>

#include "base/ids.hpp"
#include "base/text.hpp"

namespace osmroute {

Moment moment_of(const LocalTime& time) {
    namespace chrono = std::chrono;
    const auto within = [](int value, int least, int most) { return value >= least && value <= most; };
    const chrono::year_month_day date{chrono::year(time.year), chrono::month(static_cast<unsigned>(time.month)),
                                      chrono::day(static_cast<unsigned>(time.day))};
    if (!within(time.year, 1971, 9999) || !within(time.month, 1, 12) || !within(time.day, 1, 31) || !date.ok()) {
        throw Error(
            ErrorCode::bad_request,
            fmt::format("there is no date {:04}-{:02}-{:02} from 1971 on; write the departure as year-month-day",
                        time.year, time.month, time.day));
    }
    if (!within(time.hour, 0, 23) || !within(time.minute, 0, 59) || !within(time.second, 0, 59)) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("there is no time {:02}:{:02}:{:02}; the departure must be from 00:00 to 23:59",
                                time.hour, time.minute, time.second));
    }
    return Moment{chrono::sys_days(date).time_since_epoch().count() * kSecondsPerDay + time.hour * 3600 +
                  time.minute * 60 + time.second};
}

CalendarDay day_of(Moment moment) {
    const std::chrono::sys_days days{std::chrono::days(raw(moment) / kSecondsPerDay)};
    const std::chrono::year_month_day date(days);
    return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
            static_cast<int>(static_cast<unsigned>(date.day())),
            static_cast<int>(std::chrono::weekday(days).iso_encoding()) - 1};
}

LocalTime parse_local_time(std::string_view text) {
    std::string_view rest = trimmed(text);
    const auto digits = [&](std::size_t most, int& value) {
        const std::size_t count = std::min(rest.find_first_not_of("0123456789"), rest.size());
        std::from_chars(rest.data(), rest.data() + count, value);
        rest.remove_prefix(count);
        return count > 0 && count <= most;
    };
    const auto digits_after = [&](std::string_view separators, int& value) {
        if (rest.find_first_of(separators) != 0) return false;
        rest.remove_prefix(1);
        return digits(2, value);
    };
    LocalTime time;
    const bool is_read = digits(4, time.year) && digits_after("-", time.month) && digits_after("-", time.day) &&
                         digits_after("Tt ", time.hour) && digits_after(":", time.minute) &&
                         (rest.empty() || digits_after(":", time.second));
    if (!is_read || !rest.empty()) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("'{:.60}' is not a departure; write the local date and time with no time zone, such "
                                "as 2027-03-01T08:15",
                                printable(text)));
    }
    moment_of(time);
    return time;
}

}  // namespace osmroute
