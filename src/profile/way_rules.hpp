#pragma once

#include <array>

#include "profile/possibilities.hpp"
#include "profile/profile.hpp"
#include "store/facts.hpp"
#include "store/tags.hpp"

namespace osmroute {

using RoadKinds = std::uint8_t;

constexpr RoadKinds flag_of(RoadKind kind) { return static_cast<RoadKinds>(1U << raw(kind)); }

/// How a way may be used in one direction.
struct Passage : Possibilities {
    float metres_per_second = 0;  // Zero where `whole_way_seconds` is all the time that it takes.
    float cost = 1;
    float whole_way_seconds = 0;  // Shared by length among the way's edges: a ferry's crossing, a wait for one's turn.
    bool is_pushed = false;
    std::array<bool, 3> unused{};
};

/// What a profile makes of a way's tags.
struct WayRule {
    std::array<Passage, 2> passages;
    float boarding_seconds = 0;  // Shared by length too, and only in the weight.
    bool is_ferry = false;
    bool is_tunnel = false;
    RoadKinds kinds = 0;
    bool unused = false;

    const Passage& operator[](Direction direction) const { return passages[raw(direction)]; }
};

/// Under the profile alone, with what requests can change.
WayRule judge_way(const Profile& profile, Tags tags);

/// Leaves out what requests can change.
WayRule judge_way_under(const Profile& profile, Tags tags, const Circumstances& circumstances);

}  // namespace osmroute
