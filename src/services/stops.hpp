#pragma once

#include <osmroute/route.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "graph/snap.hpp"
#include "services/road_map.hpp"

namespace osmroute {

/// Whether a route must leave a point, get to it, or both.
enum class Role { source, target, via };

/// Puts the points of a request on roads.
class Snapper {
  public:
    /// Throws if the options make no sense.
    Snapper(std::string_view profile, const TurnGraph& graph, const Options& options);

    /// The nearest open place, if one is in range.
    [[nodiscard]] std::optional<Snap> snap(Coordinate point, const PointRule& rule = {}) const;

    /// The same for many points with no rule, which is quicker. One that is not on the Earth gets nothing.
    [[nodiscard]] std::vector<std::optional<Snap>> snap_all(std::span<const Coordinate> points) const;

    /// The same for the request's point number `index`, with an error that says why there is none.
    [[nodiscard]] Snap snap_or_refuse(Coordinate point, std::size_t index, const PointRule& rule = {}) const;

    /// The same for points that are numbered from `first_index`, with a rule for each or for none.
    [[nodiscard]] std::vector<Snap> snap_all_or_refuse(std::span<const Coordinate> points, std::size_t first_index,
                                                       std::span<const PointRule> rules) const;

    /// Up to `count`, nearest first.
    [[nodiscard]] std::vector<Snap> several(Coordinate point, std::size_t count, const PointRule& rule = {}) const;

    /// Where a point moves when no route reaches the small island that it is nearest to. Nothing if its snap is not
    /// on such an island, or no large network is in range.
    [[nodiscard]] std::optional<Snap> off_island(Coordinate point, const Snap& nearest, Role role,
                                                 const PointRule& rule = {}) const;

    [[noreturn]] void refuse(Coordinate point, std::size_t index, const PointRule& rule) const;

  private:
    [[nodiscard]] double radius(const PointRule& rule) const {
        return rule.radius_metres.value_or(options_.max_snap_metres);
    }
    [[nodiscard]] std::array<bool, 2> directions(Point point, const PointRule& rule, EdgeId edge, Point start,
                                                 Point end) const;
    [[nodiscard]] SnapFilter filter(Point point, const PointRule& rule) const;
    [[nodiscard]] std::optional<Snap> narrowed(std::optional<Snap> snap, Point point, const PointRule& rule) const;

    [[nodiscard]] bool is_in_closed_area(Coordinate point) const;

    std::string_view profile_;
    const TurnGraph& graph_;
    const Options& options_;
};

/// Throws unless there are no rules or a sensible one for each point.
void check_rules(std::span<const PointRule> rules, std::size_t point_count);

inline PointRule rule_for(std::span<const PointRule> rules, std::size_t point) {
    return rules.empty() ? PointRule{} : rules[point];
}

/// Whether the indices rise from the first point to the last.
inline bool are_waypoints(std::span<const std::size_t> indices, std::size_t point_count) {
    return !indices.empty() && indices.front() == 0 && indices.back() + 1 == point_count &&
           std::ranges::adjacent_find(indices, std::greater_equal()) == indices.end();
}

Notice moved_notice(std::size_t point, const Snap& moved);

Waypoint waypoint_at(const Network& network, const Snap& snap);

std::vector<Waypoint> find_nearest(const RoadMap& map, Coordinate point, const Options& options, std::size_t count,
                                   const PointRule& rule);

}  // namespace osmroute
