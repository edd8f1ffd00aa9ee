#include "graph/closures.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "base/sorted.hpp"
#include "profile/turn_rules.hpp"

namespace osmroute {
namespace {

double size_or(const std::optional<double>& given, double usual, const char* name, double most, const char* unit) {
    if (given && !(*given > 0 && *given <= most)) {
        throw Error(ErrorCode::bad_request, fmt::format("the vehicle's {} must be above 0 and at most {} {}, not {}",
                                                        name, most, unit, *given));
    }
    return given.value_or(usual);
}

}  // namespace

Closures::Closures(const TurnGraph& graph, const Profile& profile, const Rules& rules)
    : graph_(graph), profile_(profile) {
    for (const RoadKind kind : rules.avoid) standing_.avoided |= flag_of(kind);
    const VehicleSize& usual = profile.vehicle;
    standing_.vehicle = {size_or(rules.height, usual.height, "height", kLargestVehicle.height, "metres"),
                         size_or(rules.width, usual.width, "width", kLargestVehicle.width, "metres"),
                         size_or(rules.length, usual.length, "length", kLargestVehicle.length, "metres"),
                         size_or(rules.weight, usual.weight, "weight", kLargestVehicle.weight, "tonnes")};
    if (rules.depart) depart_ = moment_of(*rules.depart);
    only_closes_roads_ = !depart_ && standing_.vehicle == usual;
    if (!rules.closed_areas.empty()) area_.emplace(rules.closed_areas);
}

Closures::Closures(const TurnGraph& graph, const Profile& profile, const StandingRules& rules)
    : graph_(graph),
      profile_(profile),
      standing_(rules),
      only_closes_roads_(!rules.at_any_time && rules.vehicle == profile.vehicle) {}

bool Closures::may_open_roads() const {
    const VehicleSize& own = standing_.vehicle;
    const VehicleSize& usual = profile_.vehicle;
    const bool is_smaller =
        own.height < usual.height || own.width < usual.width || own.length < usual.length || own.weight < usual.weight;
    return (graph_.summary.opens_by_size != 0 && is_smaller) || (graph_.summary.opens_by_time != 0 && depart_) ||
           (graph_.summary.opens_when_larger != 0 && own != usual);
}

std::array<std::uint8_t, 2> Closures::verdict(Subject subject, TagSetId tags, std::int64_t time,
                                              const auto& judge) const {
    constexpr std::size_t kMostRemembered = 1 << 20;
    const std::int64_t minute = depart_ ? (raw(*depart_) + time / 100) / 60 : 0;
    const std::scoped_lock lock(remembering_);
    if (verdicts_.size() == kMostRemembered) verdicts_.clear();
    const auto found = verdicts_.try_emplace({subject, tags, minute});
    if (found.second) {
        found.first->second =
            judge(graph_.network.tag_sets[tags],
                  Circumstances{standing_.vehicle, depart_ ? std::optional(Moment{minute * 60}) : std::nullopt});
    }
    return found.first->second;
}

Access Closures::access(DirectedEdge edge, std::int64_t time) const {
    const TagSetId tags = graph_.network.way(edge_of(edge)).tags;
    const WayRule& rule = graph_.way_rules[tags];
    const Passage& passage = rule[direction_of(edge)];
    if ((rule.kinds & standing_.avoided) != 0 || passage.best_access == Access::closed) return Access::closed;
    if (graph_.summary.has_shut_edges != 0 && graph_.traverses[graph_.first_vertex[edge]].is_shut())
        return Access::closed;
    if (!passage.has_conditional) return passage.limits.admit(standing_.vehicle) ? passage.best_access : Access::closed;
    if (standing_.at_any_time) return passage.best_access;
    const auto judge = [&](Tags all, const Circumstances& now) {
        const WayRule judged = judge_way_under(profile_, all, now);
        // Speeds are those of the stored graph, so a bike cannot be pushed where the graph has it ridden.
        const auto access_in = [&](Direction way) {
            return raw(judged[way].is_pushed && !rule[way].is_pushed ? Access::closed : judged[way].access);
        };
        return std::array{access_in(Direction::forward), access_in(Direction::backward)};
    };
    return std::max(Access{verdict(Subject::way, tags, time, judge)[raw(direction_of(edge))]}, passage.best_access);
}

Access Closures::access_after(DirectedEdge edge, std::int64_t time) const {
    const TagSetId tags = graph_.network.junction_tags[graph_.network.head(edge)];
    const NodePassage& passage = graph_.node_rules[tags][direction_of(edge)];
    if (!passage.has_conditional) return passage.limits.admit(standing_.vehicle) ? passage.best_access : Access::closed;
    if (standing_.at_any_time) return passage.best_access;
    const auto judge = [&](Tags all, const Circumstances& now) {
        const NodeRule judged = judge_node_under(profile_, all, now);
        return std::array{raw(judged[Direction::forward].access), raw(judged[Direction::backward].access)};
    };
    return std::max(Access{verdict(Subject::node, tags, time, judge)[raw(direction_of(edge))]}, passage.best_access);
}

std::optional<RestrictionId> Closures::restriction_on(VertexId tail, const Arc& arc, std::int64_t time) const {
    if (standing_.at_any_time) return std::nullopt;
    const auto judge = [&](Tags all, const Circumstances& now) {
        return std::array<std::uint8_t, 2>{static_cast<std::uint8_t>(restriction_kind_under(profile_, all, now))};
    };
    for (const TimedTurn& turn : items_with(graph_.timed_turns, tail, &TimedTurn::tail)) {
        if (turn.head != arc.other_end) continue;
        if (verdict(Subject::restriction, graph_.network.restrictions[turn.restriction].tags, time, judge)[0] ==
            raw(turn.kind))
            return turn.restriction;
    }
    return std::nullopt;
}

std::optional<Weight> Closures::weigh_conditional(VertexId tail, const Arc& arc, Access at_node,
                                                  std::int64_t time) const {
    const Access to = access(graph_.edges[arc.other_end], time);
    if (to == Access::closed || restriction_on(tail, arc, time)) return std::nullopt;
    const auto plain = static_cast<Weight>(graph_.traverses[tail].weight + graph_.turn_duration(tail, arc.weight));
    // As a bound, the edge behind may be at its least open while what is ahead is at its most.
    const bool may_be_closed = standing_.at_any_time && graph_.passage(graph_.edges[tail]).has_conditional;
    const Access from = may_be_closed ? Access::closed : access(graph_.edges[tail], time);
    return plain + (std::max(at_node, to) > from ? kAccessPenalty : 0);
}

bool Closures::touches_area(EdgeId edge) const {
    ShapeBuffer<Point> buffer;
    const std::span<const Point> line = graph_.network.points(edge, buffer);
    return area_ && (area_->contains(line.front()) || !area_->crossings(line).empty());
}

std::array<Length, 2> Closures::free_stretch(EdgeId edge, Length along) const {
    const Length whole = graph_.network.edges[edge].length;
    std::array<Length, 2> stretch{Length{0}, whole};
    ShapeBuffer<Point> buffer;
    for (const double metres : area_ ? area_->crossings(graph_.network.points(edge, buffer)) : std::vector<double>{}) {
        // A side through the very end of the edge still closes that end.
        const Length at{static_cast<std::uint32_t>(std::clamp(metres * 100, 1.0, std::max(whole.count - 1.0, 1.0)))};
        if (at <= along) stretch[0] = std::max(stretch[0], at);
        if (at >= along) stretch[1] = std::min(stretch[1], at);
    }
    return stretch;
}

}  // namespace osmroute
