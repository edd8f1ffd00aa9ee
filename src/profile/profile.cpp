#include "profile/profile.hpp"

#include <algorithm>
#include <array>

namespace osmroute {

bool Gait::has_mode(std::string_view mode) const { return std::ranges::find(modes, mode) != modes.end(); }

std::vector<std::string> Profile::keys() const {
    std::vector<std::string> keys = gait.modes;
    const auto add = [&](const std::vector<TagRule>& rules) {
        for (const TagRule& rule : rules) keys.push_back(rule.key);
    };
    for (const auto* rules : {&closed_by, &permission_needed_by, &speed_caps, &costs, &barrier_tags}) add(*rules);
    if (ferry) add(ferry->permission_needed_by);
    if (pushing) keys.insert(keys.end(), pushing->modes.begin(), pushing->modes.end());
    return keys;
}

std::span<const BuiltInProfile> built_in_profiles() {
    static constexpr std::array kProfiles{
#include "built_in_profiles.inc"
    };
    return kProfiles;
}

}  // namespace osmroute
