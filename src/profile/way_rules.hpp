#pragma once

#include <array>

#include "profile/applicable_tags.hpp"
#include "profile/profile.hpp"
#include "store/facts.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// How a way may be used in one direction.
struct Passage {
    float metres_per_second = 0;  // Zero where `whole_way_seconds` is all the time that it takes.
    float cost = 1;
    float whole_way_seconds = 0;  // Shared by length among the way's edges: a ferry's crossing, a wait for one's turn.
    Access access = Access::closed;
    bool is_pushed = false;
    bool has_conditional = false;
    bool unused = false;
};

/// What a profile makes of a way's tags.
struct WayRule {
    std::array<Passage, 2> passages;
    float boarding_seconds = 0;  // Shared by length too, and only in the weight.
    bool is_ferry = false;
    bool is_tunnel = false;
    std::array<bool, 2> unused{};

    const Passage& operator[](Direction direction) const { return passages[raw(direction)]; }
};

WayRule judge_way(const Profile& profile, Tags tags);

}  // namespace osmroute
