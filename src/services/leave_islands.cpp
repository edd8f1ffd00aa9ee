#include "services/leave_islands.hpp"

namespace osmroute {

std::vector<Notice> leave_islands(const Snapper& snapper, std::span<const Coordinate> points,
                                  std::span<const PointRule> rules, FixedEnds ends, std::span<Snap> stops) {
    std::vector<Notice> moves;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const Role role = i == ends.first ? Role::source : (i == ends.last ? Role::target : Role::via);
        const std::optional<Snap> moved = snapper.off_island(points[i], stops[i], role, rule_for(rules, i));
        if (!moved) continue;
        stops[i] = *moved;
        moves.push_back(moved_notice(i, *moved));
    }
    return moves;
}

}  // namespace osmroute
