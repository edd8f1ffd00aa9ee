#pragma once

#include <osmroute/rules.hpp>

#include <cstdint>

namespace osmroute {

/// Seconds since 1970 began on the local clock, whose changes in spring and autumn we do not follow.
enum class Moment : std::int64_t {};

/// Throws if there is no such time.
Moment moment_of(const LocalTime& time);

struct CalendarDay {
    int year;
    int month;
    int day;
    int weekday;  // Monday is 0.
};

inline constexpr std::int64_t kSecondsPerDay = 86'400;

CalendarDay day_of(Moment moment);

}  // namespace osmroute
