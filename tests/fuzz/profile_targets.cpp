#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "guidance/lanes.hpp"
#include "profile/node_rules.hpp"
#include "profile/schedule.hpp"
#include "profile/tag_values.hpp"
#include "profile/turn_rules.hpp"
#include "profile/way_rules.hpp"

namespace osmroute::fuzz {
namespace {

/// libosmium refuses a longer key or value.
constexpr std::size_t kLongestTag = 1024;

/// The first and the last departure that there can be, and a Monday morning.
std::array<Moment, 3> moments() {
    return {moment_of({1971}), moment_of({9999, 12, 31, 23, 59, 59}), moment_of({2027, 3, 1, 8, 15})};
}

void add_tag(std::string& tags, std::string_view key, std::string_view value) {
    for (const std::string_view text : {key, value})
        tags.append(text.substr(0, std::min(text.find('\0'), kLongestTag))) += '\0';
}

void check_passage(const Profile& profile, const WayRule& rule, const Passage& passage) {
    require(passage.best_access <= passage.access, "the best access is no worse than the usual one");
    if (passage.best_access == Access::closed) return;
    require(std::isfinite(passage.metres_per_second + passage.whole_way_seconds) && passage.cost >= 1,
            "an open way has a finite speed, and costs its time or more");
    require(passage.metres_per_second > 0 || passage.whole_way_seconds > 0, "an open way takes time");
    require(rule.is_ferry || passage.metres_per_second * 3.6 < profile.top_kmh + 0.01, "no road beats the top speed");
}

/// Judges the tags as those of a way, a node and a restriction.
void check_rules(const Profile& profile, Tags tags) {
    const Circumstances timed{profile.vehicle, moments().back()};
    const WayRule way = judge_way(profile, tags);
    const NodeRule node = judge_node(profile, tags);
    const WayRule timed_way = judge_way_under(profile, tags, timed);
    for (const Direction direction : kDirections) {
        check_passage(profile, way, way[direction]);
        require(std::isfinite(timed_way[direction].metres_per_second), "a speed at a given time is finite");
        require(node[direction].seconds >= 0 && node[direction].seconds <= 1200, "a node's delay is within bounds");
    }
    const RestrictionRule restriction = judge_restriction(profile, tags);
    require(restriction.timed_kinds.size() <= 2, "a restriction lists each kind once");
    restriction_kind_under(profile, tags, timed);
}

}  // namespace

void fuzz_tag_value(std::string_view input) {
    for_each_line(input, [](std::string_view value) {
        const std::optional<double> kmh = parse_speed_limit(value);
        require(!kmh || (kmh >= 1 && kmh <= 400) || kmh == kUnlimited, "a speed limit is within bounds");
        const std::optional<double> seconds = parse_duration(value);
        require(!seconds || (seconds >= 1 && seconds <= 30 * kSecondsPerDay), "a duration is within bounds");
        for (const auto parse : {parse_speed_limit, parse_metres, parse_tonnes}) {
            const std::optional<double> limit = parse(value);
            require(!limit || limit > 0, "a limit is positive");
            require(parse(fmt::format("none;{}", value)) == limit.value_or(kUnlimited), "the lowest limit holds");
            require(!limit || limit == kUnlimited || parse(fmt::format("{}", *limit)) == limit,
                    "a limit reads back the same");
        }
    });
}

void fuzz_condition(std::string_view input) {
    for_each_line(input, [](std::string_view value) {
        const bool is_understood = is_fully_understood(value);
        for (const Clause& clause : clauses_of(value)) {
            const bool is_readable = holds(clause.condition, {}).has_value();
            require(is_readable || !is_understood, "what is understood can be judged");
            const std::optional<Schedule> schedule = Schedule::parse(clause.condition);
            for (const Moment moment : moments()) {
                const std::optional<bool> verdict = holds(clause.condition, {kLargestVehicle, moment});
                require(verdict.has_value() == is_readable, "whether a condition can be read depends on it alone");
                require(!schedule || verdict == schedule->holds_at(moment), "a schedule alone is a condition");
            }
        }
    });
}

void fuzz_tags(std::string_view input) {
    static const std::vector<Profile> profiles = [] {
        std::vector<Profile> all;
        for (const BuiltInProfile& each : built_in_profiles()) all.push_back(parse_profile(each.toml, each.name));
        return all;
    }();
    std::string tags;
    for_each_line(input, [&](std::string_view value) {
        const std::string_view key = take_part(value, '=');
        add_tag(tags, key, value);
    });
    for (const Profile& profile : profiles) check_rules(profile, Tags(tags));
    const Lanes lanes = lanes_for(Tags(tags)["turn:lanes"], Modifier::left, DrivingSide::right);
    require(lanes.empty() || std::ranges::any_of(lanes, &Lane::is_valid), "one of the lanes serves the turn");
}

void fuzz_profile(std::string_view input) {
    Profile profile;
    if (!accepts(ErrorCode::bad_profile, [&] { profile = parse_profile(input, "own.toml"); })) return;
    for (const auto& road : profile.gait.roads) {
        std::string tags;
        add_tag(tags, "highway", road.first);
        for (const auto* rules : {&profile.costs, &profile.speed_caps, &profile.barrier_tags}) {
            for (const TagRule& rule : *rules) add_tag(tags, rule.key, rule.value);
        }
        check_rules(profile, Tags(tags));
    }
}

}  // namespace osmroute::fuzz
