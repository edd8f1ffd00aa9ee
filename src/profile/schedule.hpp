#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "profile/calendar.hpp"

namespace osmroute {

/// When something holds, in the part of OSM's `opening_hours` that road signs use: years, months, dates, weekdays and
/// hours, with `off`.
class Schedule {
  public:
    /// Nothing for text that it cannot read, such as `sunset-sunrise` or `wet`.
    static std::optional<Schedule> parse(std::string_view text);

    [[nodiscard]] bool holds_at(Moment moment) const;

    /// The map knows no holidays, so every day counts as an ordinary one.
    [[nodiscard]] bool mentions_holidays() const { return mentions_holidays_; }

  private:
    class Parser;

    /// Dates are year * 10000 + month * 100 + day, with year 0 for every year; times are minutes, up to 48 hours.
    struct Range {
        int first;
        int last;
    };

    struct Rule {
        std::vector<Range> dates;
        std::optional<std::uint8_t> weekdays;
        std::vector<Range> times;
        bool is_off = false;
        bool replaces_earlier = false;  // On its days: it came after a semicolon.

        [[nodiscard]] bool applies_on(const CalendarDay& day) const;
    };

    [[nodiscard]] bool holds_on(const CalendarDay& day, int minute) const;

    std::vector<Rule> rules_;
    bool mentions_holidays_ = false;
};

}  // namespace osmroute
