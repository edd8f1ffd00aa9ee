#include "guidance/join_maneuvers.hpp"

#include "guidance/crossing.hpp"
#include "guidance/find_maneuvers.hpp"
#include "guidance/signs.hpp"

namespace osmroute {
namespace {

using enum ManeuverType;

/// The longest of each, in metres.
constexpr double kStagger = 8;
constexpr double kJunction = 30;
constexpr double kJunctionOnFoot = 10;
constexpr double kCentralReservation = 45;
constexpr double kSlipLane = 150;
constexpr double kPassingName = 45;
constexpr double kInterruption = 105;  // Of a road's name, as by a bridge or a square.

constexpr double kLeastUTurnDegrees = 145;
constexpr double kWidestMerge = 70;  // In degrees, at the end of a slip lane.

bool is_plain_turn(const Maneuver& maneuver) {
    const ManeuverType type = maneuver.type;
    return (type == turn || type == continue_on || type == end_of_road || type == fork) &&
           maneuver.modifier != Modifier::uturn;
}

class Joiner {
  public:
    Joiner(const TurnGraph& graph, const Walk& walk)
        : graph_(graph),
          network_(graph.network),
          walk_(walk),
          junction_metres_(graph.summary.travel == Travel::driving ? kJunction : kJunctionOnFoot) {}

    /// Whether `first` can stand for both; if so it is changed to do that.
    bool join(Maneuver& first, const Maneuver& second) const {
        if (second.changes_mode || !(is_plain_turn(first) || first.type == on_ramp)) return false;
        const bool is_turn = is_plain_turn(second);
        if (!is_turn && second.type != new_name && second.type != on_ramp) return false;
        const double gap = second.metres - first.metres;
        if (gap > kSlipLane || (first.type == on_ramp && second.type != new_name && gap > junction_metres_))
            return false;

        const double degrees = degrees_over(network_, walk_, first.piece, second.piece);
        const bool returns_to_road = name(first.piece - 1).is_same_road(name(second.road));
        const bool is_slip_lane =
            first.type != on_ramp && second.type != on_ramp && is_slip_lane_between(first, second);
        const auto become = [&](ManeuverType type, Modifier modifier) {
            first.type = type;
            first.modifier = modifier;
            first.road = second.road;
            return true;
        };
        const ManeuverType plain =
            second.type == on_ramp
                ? on_ramp
                : (returns_to_road && !name(second.road).is_news_after(name(first.piece - 1)) ? continue_on : turn);
        if (std::abs(degrees) >= kLeastUTurnDegrees && returns_to_road && (gap <= kCentralReservation || is_slip_lane))
            return become(continue_on, Modifier::uturn);
        // A loop that leaves to the right and ends up heading left is no left turn.
        const bool leaves_other_way = degrees > 0 ? is_to_left(first.modifier) : is_to_right(first.modifier);
        if (is_slip_lane && std::abs(degrees) > kSlight && !leaves_other_way)
            return become(plain, modifier_of(degrees));
        if (gap > junction_metres_) return false;
        if (second.type == new_name && is_ahead(second.modifier)) {
            const bool is_told_by_angle = first.type == turn || first.type == continue_on;
            return is_told_by_angle && !is_ahead(modifier_of(degrees))
                       ? become(plain, modifier_of(degrees))
                       : become(is_told_by_angle ? plain : first.type, first.modifier);
        }
        if (first.type == on_ramp) return false;
        if (turn_apart(first, second))
            return gap <= kStagger && std::abs(degrees) <= kSlight &&
                   become(first.changes_mode ? notification : new_name, Modifier::straight);
        // One of the two only crosses or opens the junction in which the other turns.
        const auto is_part = [&](const Maneuver& part, const Maneuver& other) {
            if (part.type != fork) return is_ahead(part.modifier);
            return other.type != fork && is_to_left(part.modifier) == is_to_left(other.modifier);
        };
        return (is_part(first, second) || is_part(second, first)) && become(plain, modifier_of(degrees));
    }

    /// Whether a change of name between two manoeuvres is not worth a step.
    [[nodiscard]] bool is_idle(const Maneuver& before, const Maneuver& change, const Maneuver& after) const {
        if (change.type != new_name) return false;
        if (!is_new_road(graph_, edge(before.road), edge(change.road))) return true;
        if (!is_ahead(change.modifier) || traits(change.road).is_stairs) return false;
        if (after.type == arrive) return after.metres - change.metres < kJunctionOnFoot;
        const bool interrupts = after.type == new_name && name(before.road).is_same_road(name(after.road));
        return after.metres - change.metres < (interrupts ? kInterruption : kPassingName);
    }

  private:
    [[nodiscard]] DirectedEdge edge(std::size_t piece) const { return walk_.pieces[piece].edge; }
    [[nodiscard]] RoadName name(std::size_t piece) const { return name_of(network_, edge(piece)); }
    [[nodiscard]] RoadTraits traits(std::size_t piece) const { return network_.traits(edge_of(edge(piece))); }

    /// One to the left and one to the right.
    static bool turn_apart(const Maneuver& first, const Maneuver& second) {
        return !is_ahead(first.modifier) && !is_ahead(second.modifier) &&
               is_to_left(first.modifier) != is_to_left(second.modifier);
    }

    /// A link, or a one-way with no name of its own, that cuts a corner and needs no second turn.
    [[nodiscard]] bool is_slip_lane_between(const Maneuver& first, const Maneuver& second) const {
        if (traits(first.piece - 1).is_link || traits(second.road).is_link) return false;
        if (std::abs(network_.turn_degrees(edge(second.piece - 1), edge(second.piece))) > kWidestMerge) return false;
        for (std::size_t piece = first.piece; piece < second.piece; ++piece) {
            if (traits(piece).is_link) continue;
            const bool is_one_way = !graph_.is_open(reversed(edge(piece)));
            if (!is_one_way || traits(piece).rank >= RoadRank::service || !name(piece).empty()) return false;
        }
        return true;
    }

    const TurnGraph& graph_;
    const Network& network_;
    const Walk& walk_;
    double junction_metres_;
};

/// Removes each manoeuvre but the first and the last for which `goes(last one kept, it, next one)` holds.
void thin(std::vector<Maneuver>& maneuvers, const auto& goes) {
    std::size_t kept = 0;
    for (std::size_t i = 1; i < maneuvers.size(); ++i) {
        if (i + 1 == maneuvers.size() || !goes(maneuvers[kept], maneuvers[i], maneuvers[i + 1]))
            maneuvers[++kept] = maneuvers[i];
    }
    maneuvers.resize(kept + 1);
}

}  // namespace

void join_maneuvers(const TurnGraph& graph, const Walk& walk, std::vector<Maneuver>& maneuvers) {
    const Joiner joiner(graph, walk);
    thin(maneuvers,
         [&](Maneuver& first, const Maneuver& second, const Maneuver&) { return joiner.join(first, second); });
    thin(maneuvers, [&](const auto&... three) { return joiner.is_idle(three...); });
}

}  // namespace osmroute
