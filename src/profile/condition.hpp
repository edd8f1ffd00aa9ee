#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "profile/calendar.hpp"
#include "profile/profile.hpp"

namespace osmroute {

/// What conditional tags are judged by.
struct Circumstances {
    VehicleSize vehicle{};
    /// Without one, no condition on time holds.
    std::optional<Moment> moment{};
    /// To find what a way could ever allow: bit `i` makes an object's `i`-th readable clause hold, and no other does.
    std::optional<std::uint32_t> supposed{};
};

/// One `value @ condition` of a conditional tag.
struct Clause {
    std::string_view value;
    std::string_view condition;
};

std::vector<Clause> clauses_of(std::string_view conditional_value);

/// Conditions on time and on the vehicle's size, joined by AND. Nothing if any part cannot be read.
std::optional<bool> holds(std::string_view condition, const Circumstances& circumstances);

/// False if a clause cannot be read, or speaks of holidays, which no map knows.
bool is_fully_understood(std::string_view conditional_value);

}  // namespace osmroute
