#include "profile/way_rules.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "profile/tag_values.hpp"

namespace osmroute {
namespace {

enum class Flow { both, forward, backward, reversible, alternating };

std::optional<Flow> read_flow(std::string_view value) {
    if (value == "yes" || value == "true" || value == "1") return Flow::forward;
    if (value == "-1" || value == "reverse") return Flow::backward;
    if (value == "no" || value == "false" || value == "0") return Flow::both;
    if (value == "reversible") return Flow::reversible;
    if (value == "alternating") return Flow::alternating;
    return std::nullopt;
}

bool matches_any(const std::vector<TagRule>& rules, Tags tags) {
    return std::ranges::any_of(rules, [&](const TagRule& rule) { return matches(rule, tags); });
}

bool is_ferry(Tags tags) {
    return (tags["route"] == "ferry" || tags["route"] == "shuttle_train") && tags["highway"] != "construction" &&
           tags["highway"] != "proposed";
}

/// Judges one way for one gait.
class WayJudge {
  public:
    WayJudge(const Profile& profile, const Gait& gait, Tags tags, const Circumstances& circumstances)
        : profile_(profile),
          gait_(gait),
          tags_(tags),
          vehicle_(circumstances.vehicle),
          applicable_(tags, gait, circumstances),
          flow_(find_flow()) {}

    [[nodiscard]] const ApplicableTags& applicable() const { return applicable_; }

    [[nodiscard]] Passage passage(Direction direction) const {
        const bool with_flow = flow_ == Flow::both || flow_ == Flow::alternating ||
                               flow_ == (direction == Direction::forward ? Flow::forward : Flow::backward);
        if (!with_flow || !applicable_.limits(direction).admit(vehicle_)) return {};
        return is_ferry(tags_) ? by_ferry(direction) : by_road(direction);
    }

  private:
    [[nodiscard]] Flow find_flow() const {
        const auto tagged = [&](bool names_mode) {
            return applicable_.first("oneway", std::nullopt, [&](const ApplicableTag& tag) {
                return tag.names_mode == names_mode ? read_flow(tag.tag.value) : std::nullopt;
            });
        };
        if (const std::optional<Flow> own = tagged(true)) return *own;
        if (!gait_.has_mode("vehicle")) return Flow::both;
        const bool implied =
            tags_["junction"] == "roundabout" || tags_["junction"] == "circular" || tags_["highway"] == "motorway";
        const Flow flow = tagged(false).value_or(implied ? Flow::forward : Flow::both);
        return gait_.has_mode("bicycle") && has_contraflow_cycleway(flow) ? Flow::both : flow;
    }

    [[nodiscard]] bool has_contraflow_cycleway(Flow flow) const {
        if (flow != Flow::forward && flow != Flow::backward) return false;
        for (const Tag& tag : tags_) {
            if (!tag.key.starts_with("cycleway")) continue;
            if (tag.value.starts_with("opposite")) return true;
            const std::optional<Flow> lane = tag.key.ends_with(":oneway") ? read_flow(tag.value) : std::nullopt;
            if (lane == Flow::both || lane == (flow == Flow::forward ? Flow::backward : Flow::forward)) return true;
        }
        return false;
    }

    /// A tag that names one of the modes decides alone. Any other cannot make the way more open than `by_default`.
    [[nodiscard]] Access access(Direction direction, Access by_default) const {
        const AccessRule rule = applicable_.access(direction).value_or(AccessRule{});
        return rule.names_mode ? rule.access : std::max(rule.access, by_default);
    }

    [[nodiscard]] Passage by_ferry(Direction direction) const {
        if (!profile_.ferry) return {};
        const std::optional<double> seconds = parse_duration(tags_["duration"]);
        const Access by_default =
            matches_any(profile_.ferry->permission_needed_by, tags_) ? Access::closed : Access::open;
        return {{access(direction, by_default)},
                seconds ? 0 : static_cast<float>(profile_.ferry->kmh / 3.6),
                1,
                static_cast<float>(seconds.value_or(0))};
    }

    [[nodiscard]] Passage by_road(Direction direction) const {
        const auto found = gait_.roads.find(tags_["highway"]);
        if (found == gait_.roads.end()) return {};
        const RoadClass& road = found->second;
        Access by_default = road.is_last_resort ? Access::destination : Access::open;
        if (road.needs_permission || matches_any(profile_.permission_needed_by, tags_)) by_default = Access::closed;
        double cost = road.cost;
        for (const TagRule& rule : profile_.costs) cost *= matches(rule, tags_) ? rule.number : 1;
        return {{access(direction, by_default)},
                static_cast<float>(kmh(road, direction) / 3.6),
                static_cast<float>(cost),
                flow_ == Flow::alternating ? static_cast<float>(profile_.delays.alternating) : 0};
    }

    [[nodiscard]] double kmh(const RoadClass& road, Direction direction) const {
        const std::optional<double> limit = applicable_.first(
            "maxspeed", direction, [](const ApplicableTag& tag) { return parse_speed_limit(tag.tag.value); });
        double kmh = road.kmh;
        if (limit == kUnlimited) {
            kmh = road.unlimited_kmh.value_or(kmh);
        } else if (limit) {
            kmh = road.limit_share ? *limit * *road.limit_share : std::min(kmh, *limit);
        }
        for (const TagRule& cap : profile_.speed_caps) {
            if (matches(cap, tags_)) kmh = std::min(kmh, cap.number);
        }
        return std::min(kmh, profile_.top_kmh);
    }

    const Profile& profile_;
    const Gait& gait_;
    Tags tags_;
    VehicleSize vehicle_;
    ApplicableTags applicable_;
    Flow flow_;
};

bool is_unpaved(Tags tags) {
    constexpr auto kLoose = std::to_array<std::string_view>(
        {"unpaved", "compacted", "fine_gravel", "gravel", "pebblestone", "rock", "ground", "dirt", "earth", "grass",
         "mud", "sand", "clay", "woodchips", "snow", "ice", "salt"});
    const std::string_view surface = tags["surface"];
    if (surface.empty())
        return (tags["highway"] == "track" || !tags["tracktype"].empty()) && tags["tracktype"] != "grade1";
    return std::ranges::any_of(split(surface, ';'),
                               [&](std::string_view part) { return std::ranges::count(kLoose, part) > 0; });
}

RoadKinds kinds_of(const Profile& profile, Tags tags, const WayRule& rule) {
    const auto is_toll = ApplicableTags(tags, profile.gait).first("toll", std::nullopt, [](const ApplicableTag& tag) {
        return std::optional(tag.tag.value != "no");
    });
    const auto flag_if = [](bool holds, RoadKind kind) { return holds ? flag_of(kind) : 0; };
    return static_cast<RoadKinds>(flag_if(is_toll.value_or(false), RoadKind::toll) |
                                  flag_if(tags["highway"].starts_with("motorway"), RoadKind::motorway) |
                                  flag_if(rule.is_ferry, RoadKind::ferry) | flag_if(rule.is_tunnel, RoadKind::tunnel) |
                                  flag_if(is_unpaved(tags), RoadKind::unpaved));
}

}  // namespace

WayRule judge_way_under(const Profile& profile, Tags tags, const Circumstances& circumstances) {
    WayRule rule;
    rule.is_ferry = is_ferry(tags);
    if (rule.is_ferry && profile.ferry) rule.boarding_seconds = static_cast<float>(profile.ferry->boarding_seconds);
    rule.is_tunnel = !tags["tunnel"].empty() && tags["tunnel"] != "no" && tags["tunnel"] != "building_passage";
    if (matches_any(profile.closed_by, tags)) return rule;

    const WayJudge judge(profile, profile.gait, tags, circumstances);
    for (const Direction direction : kDirections) {
        const AccessRule tagged = judge.applicable().access(direction).value_or(AccessRule{});
        Passage passage = tagged.must_dismount && !rule.is_ferry ? Passage{} : judge.passage(direction);
        if (passage.access == Access::closed && profile.pushing && !rule.is_ferry) {
            passage = WayJudge(profile, *profile.pushing, tags, circumstances).passage(direction);
            passage.access = std::max(passage.access, tagged.access);
            passage.is_pushed = true;
        }
        passage.has_conditional = !judge.applicable().conditionals(profile, direction).empty();
        rule.passages[raw(direction)] = passage;
    }
    return rule;
}

WayRule judge_way(const Profile& profile, Tags tags) {
    WayRule rule = judge_way_under(profile, tags, {profile.vehicle});
    rule.kinds = kinds_of(profile, tags, rule);
    const ApplicableTags applicable(tags, profile.gait, {.supposed = 0});
    for (const Direction direction : kDirections) {
        Passage& passage = rule.passages[raw(direction)];
        passage.explore(applicable, direction, [&](const Circumstances& circumstances) {
            const Passage other = judge_way_under(profile, tags, circumstances)[direction];
            // A way that only a request opens is as quick as the first circumstances that open it make it.
            if (passage.best_access == Access::closed && other.access != Access::closed) {
                passage = {passage, other.metres_per_second, other.cost, other.whole_way_seconds, other.is_pushed};
            }
            return other.access;
        });
    }
    return rule;
}

}  // namespace osmroute
