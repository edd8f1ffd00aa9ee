#pragma once

#include <vector>

#include "profile/condition.hpp"
#include "profile/profile.hpp"
#include "store/facts.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// What a restriction relation means for a profile.
struct RestrictionRule {
    enum class Kind : std::uint32_t { none, ban, only };

    /// Under the profile alone.
    Kind kind = Kind::none;
    std::vector<Tag> conditionals{};
    /// If it depends on the time or the vehicle: each kind that it can be, `none` aside.
    std::vector<Kind> timed_kinds{};
};

RestrictionRule judge_restriction(const Profile& profile, Tags tags);

RestrictionRule::Kind restriction_kind_under(const Profile& profile, Tags tags, const Circumstances& circumstances);

/// The time lost by turning through `degrees`, positive to the right, at a junction.
double turn_seconds(const Profile& profile, double degrees, DrivingSide side);

}  // namespace osmroute
