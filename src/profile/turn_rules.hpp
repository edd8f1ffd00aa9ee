#pragma once

#include <vector>

#include "profile/profile.hpp"
#include "store/facts.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// What a restriction relation means for a profile.
struct RestrictionRule {
    enum class Kind { none, ban, only };

    Kind kind = Kind::none;
    std::vector<Tag> conditionals;
};

RestrictionRule judge_restriction(const Profile& profile, Tags tags);

/// The time lost by turning through `degrees`, positive to the right, at a junction.
double turn_seconds(const Profile& profile, double degrees, DrivingSide side);

}  // namespace osmroute
