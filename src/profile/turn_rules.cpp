#include "profile/turn_rules.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "profile/applicable_tags.hpp"

namespace osmroute {
namespace {

std::optional<RestrictionRule::Kind> read_kind(std::string_view value) {
    using Kind = RestrictionRule::Kind;
    if (value.ends_with("_on_red") || value == "none") return Kind::none;
    if (value.starts_with("no_")) return Kind::ban;
    if (value.starts_with("only_")) return Kind::only;
    return std::nullopt;
}

}  // namespace

RestrictionRule judge_restriction(const Profile& profile, Tags tags) {
    const auto is_ours = [&](std::string_view mode) { return profile.gait.has_mode(mode); };
    const std::vector<std::string_view> type = split(tags["type"], ':');
    const bool type_names_mode = type.size() > 1;
    std::string exceptions(tags["except"]);
    std::ranges::replace(exceptions, ',', ';');
    if ((type_names_mode && !is_ours(type[1])) || std::ranges::any_of(split(exceptions, ';'), is_ours)) return {};

    const ApplicableTags applicable(tags, profile.gait);
    const auto kind = applicable.first("restriction", std::nullopt, [&](const ApplicableTag& tag) {
        return type_names_mode || applicable.binds(tag) ? read_kind(tag.tag.value) : std::nullopt;
    });
    return {kind.value_or(RestrictionRule::Kind::none), applicable.conditionals(profile, std::nullopt)};
}

double turn_seconds(const Profile& profile, double degrees, DrivingSide side) {
    // A slight bend costs nothing; the time then grows with the angle.
    constexpr double kFreeDegrees = 25;
    const double right_angles = std::max(std::abs(degrees) - kFreeDegrees, 0.0) / (90 - kFreeDegrees);
    const bool is_near = (degrees > 0) == (side == DrivingSide::right);
    return right_angles * (is_near ? profile.delays.near_turn : profile.delays.far_turn);
}

}  // namespace osmroute
