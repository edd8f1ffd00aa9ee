#include "checker/turn_rules.hpp"

#include "checker/restriction_paths.hpp"

namespace osmroute::checker {
namespace {

// The value, such as no_left_turn, that the relation has for this traveller. Empty if it has none.
std::string_view restriction_value(const Tags& tags, Traveller traveller) {
    const std::vector<std::string>& modes = mode_keys(traveller);
    for (const std::string_view exempt : list_items(value_of(tags, "except"))) {
        if (std::find(modes.begin(), modes.end(), exempt) != modes.end()) return {};
    }
    const std::string_view type = value_of(tags, "type");
    bool plain_key_applies = type == "restriction" && traveller != Traveller::foot;
    for (const std::string& mode : modes) {
        const std::string key = "restriction:" + mode;
        if (tags.contains(key)) return value_of(tags, key);
        if (type == key) plain_key_applies = true;
    }
    return plain_key_applies ? value_of(tags, "restriction") : std::string_view{};
}

std::size_t segments_followed(const TurnRule& rule, std::span<const Segment> trip) {
    const auto parting = std::mismatch(rule.segments.begin(), rule.segments.end(), trip.begin(), trip.end());
    return static_cast<std::size_t>(parting.first - rule.segments.begin());
}

}  // namespace

TurnRules::TurnRules(const RawMap& map, Traveller traveller) {
    for (const auto& [relation, restriction] : map.restrictions) {
        const std::string_view value = restriction_value(restriction.tags, traveller);
        const bool is_mandatory =
            is_one_of(value, {"only_left_turn", "only_right_turn", "only_straight_on", "only_u_turn"});
        const bool is_single_ban = is_one_of(value, {"no_left_turn", "no_right_turn", "no_straight_on", "no_u_turn"});
        const bool is_single_pair = restriction.from_ways.size() == 1 && restriction.to_ways.size() == 1;
        const bool binds =
            is_one_of(value, {"no_entry", "no_exit"}) || (is_single_pair && (is_mandatory || is_single_ban));
        if (!binds) continue;
        for (std::vector<Segment>& path : restriction_paths(map, restriction)) {
            const OsmId first_via_node = path.front().to;
            by_first_via_node_[first_via_node].push_back({relation, is_mandatory, std::move(path)});
        }
    }
}

const std::vector<TurnRule>& TurnRules::rules_at(OsmId node) const {
    static const std::vector<TurnRule> none;
    const auto found = by_first_via_node_.find(node);
    return found == by_first_via_node_.end() ? none : found->second;
}

std::vector<OsmId> TurnRules::broken_from(std::span<const Segment> rest_of_trip) const {
    std::vector<OsmId> broken;
    const std::vector<TurnRule>& rules = rules_at(rest_of_trip.front().to);
    for (const TurnRule& rule : rules) {
        const std::size_t followed = segments_followed(rule, rest_of_trip);
        const bool is_completed = followed == rule.segments.size();
        if (!rule.is_mandatory) {
            if (is_completed) broken.push_back(rule.relation);
            continue;
        }
        if (followed == 0 || is_completed || followed == rest_of_trip.size()) continue;
        // Two only_* rules that part from each other cannot both be obeyed, so obeying either will do.
        const bool obeys_rival = std::any_of(rules.begin(), rules.end(), [&](const TurnRule& rival) {
            return rival.is_mandatory && segments_followed(rival, rest_of_trip) > followed;
        });
        if (!obeys_rival) broken.push_back(rule.relation);
    }
    return broken;
}

bool TurnRules::demands_turning_back(std::span<const Segment> trip) const {
    for (; trip.size() >= 2; trip = trip.subspan(1)) {
        for (const TurnRule& rule : rules_at(trip.front().to)) {
            if (rule.is_mandatory && segments_followed(rule, trip) == trip.size()) return true;
        }
    }
    return false;
}

}  // namespace osmroute::checker
