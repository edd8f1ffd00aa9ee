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

bool type_names_mode(Tags tags) { return tags["type"].find(':') != std::string_view::npos; }

bool exempts(const Profile& profile, Tags tags) {
    const auto is_ours = [&](std::string_view mode) { return profile.gait.has_mode(mode); };
    std::string exceptions(tags["except"]);
    std::ranges::replace(exceptions, ',', ';');
    return (type_names_mode(tags) && !is_ours(split(tags["type"], ':')[1])) ||
           std::ranges::any_of(split(exceptions, ';'), is_ours);
}

/// The older way to time a restriction, as a condition; empty if it has none.
std::string hours_of(Tags tags) {
    const auto span = [&](std::string_view on, std::string_view off) {
        return tags[on].empty() || tags[off].empty() ? std::string()
                                                     : std::string(tags[on]) + '-' + std::string(tags[off]);
    };
    return std::string(trimmed(span("day_on", "day_off") + ' ' + span("hour_on", "hour_off")));
}

}  // namespace

RestrictionRule::Kind restriction_kind_under(const Profile& profile, Tags tags, const Circumstances& circumstances) {
    if (exempts(profile, tags) || (circumstances.moment && holds(hours_of(tags), circumstances) == false))
        return RestrictionRule::Kind::none;
    const ApplicableTags applicable(tags, profile.gait, circumstances);
    const auto kind = applicable.first("restriction", std::nullopt, [&](const ApplicableTag& tag) {
        return type_names_mode(tags) || applicable.binds(tag) ? read_kind(tag.tag.value) : std::nullopt;
    });
    return kind.value_or(RestrictionRule::Kind::none);
}

RestrictionRule judge_restriction(const Profile& profile, Tags tags) {
    if (exempts(profile, tags)) return {};
    const ApplicableTags applicable(tags, profile.gait);
    RestrictionRule rule{restriction_kind_under(profile, tags, {profile.vehicle}),
                         applicable.conditionals(profile, std::nullopt)};
    if (applicable.clause_count() == 0 && hours_of(tags).empty()) return rule;
    for (std::size_t clause = 0; clause <= std::min<std::size_t>(applicable.clause_count(), 31); ++clause) {
        const RestrictionRule::Kind kind = restriction_kind_under(profile, tags, {.supposed = (1U << clause) >> 1});
        if (kind != RestrictionRule::Kind::none && std::ranges::count(rule.timed_kinds, kind) == 0)
            rule.timed_kinds.push_back(kind);
    }
    return rule;
}

double turn_seconds(const Profile& profile, double degrees, DrivingSide side) {
    // A slight bend costs nothing; the time then grows with the angle.
    constexpr double kFreeDegrees = 25;
    const double right_angles = std::max(std::abs(degrees) - kFreeDegrees, 0.0) / (90 - kFreeDegrees);
    const bool is_near = (degrees > 0) == (side == DrivingSide::right);
    return right_angles * (is_near ? profile.delays.near_turn : profile.delays.far_turn);
}

}  // namespace osmroute
