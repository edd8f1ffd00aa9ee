#include "profile/node_rules.hpp"

#include <algorithm>

namespace osmroute {
namespace {

double barrier_seconds(const Profile& profile, Tags tags) {
    if (tags["barrier"].empty()) return 0;
    for (const TagRule& rule : profile.barrier_tags) {
        if (matches(rule, tags)) return rule.number;
    }
    const auto known = profile.barriers.find(tags["barrier"]);
    return known == profile.barriers.end() ? profile.other_barriers : known->second;
}

double sign_seconds(const Profile& profile, Tags tags, Direction arrival) {
    const std::string_view specific = tags["traffic_signals:direction"];
    const std::string_view faces = specific.empty() ? tags["direction"] : specific;
    if (faces == (arrival == Direction::forward ? "backward" : "forward")) return 0;
    if (tags["highway"] == "traffic_signals") return profile.delays.signals;
    return tags["highway"] == "stop" ? profile.delays.stop_sign : 0;
}

// The access tags of a crossing say who may cross the road there, not who may pass along it.
bool is_plain_crossing(Tags tags) {
    return tags["barrier"].empty() &&
           (tags["highway"] == "crossing" || tags["highway"] == "traffic_signals" || !tags["crossing"].empty());
}

}  // namespace

NodeRule judge_node_under(const Profile& profile, Tags tags, const Circumstances& circumstances) {
    const ApplicableTags applicable(tags, profile.gait, circumstances);
    const double barrier = barrier_seconds(profile, tags);
    NodeRule rule;
    for (const Direction arrival : kDirections) {
        NodePassage& passage = rule.passages[raw(arrival)];
        passage.seconds = static_cast<float>(std::max(barrier, 0.0) + sign_seconds(profile, tags, arrival));
        passage.access = Access::open;
        if (!is_plain_crossing(tags)) {
            const AccessRule untagged{barrier == Profile::kClosed ? Access::closed : Access::open};
            passage.access = applicable.access(arrival).value_or(untagged).access;
            passage.has_conditional = !applicable.conditionals(profile, arrival).empty();
        }
        if (tags["locked"] == "yes" || !applicable.limits(arrival).admit(circumstances.vehicle))
            passage.access = Access::closed;
    }
    return rule;
}

NodeRule judge_node(const Profile& profile, Tags tags) {
    NodeRule rule = judge_node_under(profile, tags, {profile.vehicle});
    const ApplicableTags applicable(tags, profile.gait, {.supposed = 0});
    for (const Direction arrival : kDirections) {
        rule.passages[raw(arrival)].explore(applicable, arrival, [&](const Circumstances& circumstances) {
            return judge_node_under(profile, tags, circumstances)[arrival].access;
        });
    }
    return rule;
}

}  // namespace osmroute
