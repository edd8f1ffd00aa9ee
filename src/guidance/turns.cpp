#include "guidance/turns.hpp"

#include <algorithm>

#include "guidance/signs.hpp"

namespace osmroute {
namespace {

using enum ManeuverType;

/// Changes of bearing, in degrees.
constexpr float kDeadAhead = 10;
constexpr float kClearlyApart = 30;  // Of two roads that differ by this much, one is plainly the straighter.
constexpr float kWidestBend = 100;   // Beyond this even a main road's own bend is announced.
constexpr float kBehind = 135;

class TurnJudge {
  public:
    TurnJudge(const TurnGraph& graph, const Crossing& crossing)
        : graph_(graph),
          network_(graph.network),
          others_(crossing.others),
          from_(crossing.from),
          to_(crossing.to),
          before_(traits(from_)),
          after_(traits(to_)),
          is_driving_(graph.summary.travel == Travel::driving) {}

    [[nodiscard]] std::optional<Turn> judge() const {
        if (const std::optional<Turn> ramp = on_or_off_highway()) return ramp;
        const Modifier modifier = modifier_of(to_.degrees);
        const bool takes_ramp = is_driving_ && after_.is_ramp() && !before_.is_ramp() && !before_.is_highway();
        if (has_no_rival()) {
            if (takes_ramp) return Turn{on_ramp, modifier};
            if (!is_corner()) return std::nullopt;
        } else if (const std::optional<Modifier> side = side_of_fork()) {
            return Turn{fork, *side};
        }
        if (takes_ramp) return Turn{on_ramp, modifier};
        if (keeps_name(to_) && !changes_name()) return Turn{continue_on, modifier};
        return Turn{road_ends() ? end_of_road : turn, modifier};
    }

  private:
    [[nodiscard]] RoadTraits traits(const Branch& branch) const { return network_.traits(edge_of(branch.edge)); }

    [[nodiscard]] bool is_same_road(const Branch& a, const Branch& b) const {
        const NameSetId first = network_.way(edge_of(a.edge)).names;
        const NameSetId second = network_.way(edge_of(b.edge)).names;
        if (first == NameSetId{} || second == NameSetId{}) return false;
        const RoadName name(network_, first);
        return first == second ? !name.empty() : name.is_same_road(RoadName(network_, second));
    }

    [[nodiscard]] bool keeps_name(const Branch& branch) const { return is_same_road(from_, branch); }

    [[nodiscard]] bool changes_name() const {
        return name_of(network_, to_.edge).is_news_after(name_of(network_, from_.edge));
    }

    /// An unnamed road goes on as far as its way does.
    [[nodiscard]] bool goes_on_as(const Branch& branch) const {
        return network_.edges[edge_of(branch.edge)].way == network_.edges[edge_of(from_.edge)].way ||
               keeps_name(branch);
    }

    /// A driveway, a track or a private road, seen from a public street.
    [[nodiscard]] bool is_negligible(const Branch& rival) const {
        if (is_driving_ && traits(rival).rank >= RoadRank::service)
            return std::max(before_.rank, after_.rank) < RoadRank::service;
        return graph_.passage(rival.edge).access > std::max(Access::destination, graph_.passage(to_.edge).access);
    }

    [[nodiscard]] bool is_lesser(const Branch& rival) const {
        const RoadTraits other = traits(rival);
        if (after_.is_link) return false;
        return other.is_link || other.rank > std::max(before_.rank, after_.rank);
    }

    /// Whether one who was told nothing might take the rival.
    [[nodiscard]] bool misleads(const Branch& rival) const {
        const float ours = to_.bend();
        const float theirs = rival.bend();
        if (ours <= kWidestBend && is_negligible(rival)) return false;
        if (ours > kClearlyAside) return true;
        if (theirs > kBehind) return false;
        if (ours > kSlight) {
            return !goes_on_as(to_) || goes_on_as(rival) ||
                   theirs < ours + (is_lesser(rival) ? -kStraight : kClearlyApart);
        }
        const bool highway_divides = after_.rank == RoadRank::motorway && !after_.is_link && traits(rival).is_highway();
        if (highway_divides && theirs < kClearlyAside) return true;
        if (theirs >= kClearlyAside || theirs >= ours + kClearlyApart) {
            const bool main_road_bends_away = theirs < kWidestBend && is_driving_ && after_.rank > before_.rank &&
                                              traits(rival).rank <= before_.rank && !traits(rival).is_link;
            return main_road_bends_away && goes_on_as(rival) && !goes_on_as(to_);
        }
        if (is_lesser(rival)) return theirs + kStraight < ours && !goes_on_as(to_);
        if (ours < kDeadAhead && theirs > ours + kStraight && !after_.is_link) return false;
        const bool is_as_important = traits(rival).rank >= after_.rank && (!after_.is_link || traits(rival).is_link);
        return !(is_as_important && theirs + kStraight > ours && goes_on_as(to_) && !goes_on_as(rival));
    }

    [[nodiscard]] bool has_no_rival() const {
        return std::ranges::none_of(others_, [&](const Branch& rival) { return rival.may_enter && misleads(rival); });
    }

    /// Even where no other way tempts, a corner at a junction is a turn, and so is a bend onto another street.
    [[nodiscard]] bool is_corner() const {
        if (to_.bend() <= kStraight) return false;
        return std::ranges::any_of(others_, [&](const Branch& other) {
            if (is_driving_ && traits(other).rank >= RoadRank::service && after_.rank < RoadRank::service) return false;
            if (to_.bend() > kClearlyAside) return !after_.is_link || !before_.is_link;
            const bool is_open_ahead = other.may_enter && other.bend() < kClearlyAside;
            return (to_.bend() > kSlight || is_open_ahead || is_same_road(other, to_)) && changes_name();
        });
    }

    [[nodiscard]] std::optional<Turn> on_or_off_highway() const {
        if (!is_driving_) return std::nullopt;
        for (const Branch& other : others_) {
            if (!traits(other).is_highway()) continue;
            if (before_.is_highway() && after_.is_link && other.may_enter && other.bend() < kClearlyAside) {
                return Turn{off_ramp, to_.bend() > kSlight ? modifier_of(to_.degrees) : side_beside(other)};
            }
            // The highway comes from behind; one who has it on the left moves left to join it.
            if (after_.is_highway() && !other.may_enter && other.bend() > kWidestBend && to_.bend() < kClearlyAside &&
                (before_.is_link || (before_.is_highway() && is_same_road(other, to_) && !keeps_name(to_))) &&
                has_no_rival()) {
                return Turn{merge, other.degrees < 0 ? Modifier::slight_left : Modifier::slight_right};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Modifier side_beside(const Branch& other) const {
        return to_.degrees > other.degrees ? Modifier::slight_right : Modifier::slight_left;
    }

    /// The roads of a fork all lead ahead, with none plainly the straight one, and are of like importance.
    [[nodiscard]] bool forks_from(const Branch& rival) const {
        const float straighter = std::min(rival.bend(), to_.bend());
        const float wider = std::max(rival.bend(), to_.bend());
        if (!rival.may_enter || wider >= kClearlyAside) return false;
        if (is_driving_ && (before_.is_ramp() || before_.rank == RoadRank::motorway)) return true;
        if (wider < kSlight && keeps_name(to_) && keeps_name(rival)) return true;
        if (wider >= straighter + (straighter < kDeadAhead ? kStraight : kClearlyApart)) return false;
        const RoadTraits other = traits(rival);
        if (!is_driving_ || (other.is_link && after_.is_link)) return true;
        const int leeway = std::max(other.rank, after_.rank) < RoadRank::street ? 1 : 0;
        return other.is_link == after_.is_link && std::abs(raw(other.rank) - raw(after_.rank)) <= leeway;
    }

    [[nodiscard]] std::optional<Modifier> side_of_fork() const {
        std::optional<Modifier> side;
        for (const Branch& rival : others_) {
            if (forks_from(rival)) side = side && *side != side_beside(rival) ? Modifier::straight : side_beside(rival);
        }
        return side;
    }

    /// At the top of a T.
    [[nodiscard]] bool road_ends() const {
        const auto is_aside = [](const Branch& branch) { return branch.bend() > (kSlight + kClearlyAside) / 2; };
        const auto is_opposite = [&](const Branch& other) { return (other.degrees > 0) != (to_.degrees > 0); };
        return is_aside(to_) && others_.size() == 1 && is_aside(others_[0]) && is_opposite(others_[0]);
    }

    const TurnGraph& graph_;
    const Network& network_;
    const decltype(Crossing::others)& others_;
    const Branch& from_;
    const Branch& to_;
    RoadTraits before_;
    RoadTraits after_;
    bool is_driving_;
};

}  // namespace

std::optional<Turn> turn_at(const TurnGraph& graph, const Crossing& crossing) {
    if (crossing.turns_back()) return Turn{continue_on, Modifier::uturn};
    const std::optional<Turn> found = TurnJudge(graph, crossing).judge();
    if (!found || graph.summary.travel == Travel::walking) return found;
    const Network& network = graph.network;
    const Tags node = network.tag_sets[network.junction_tags[network.tail(crossing.to.edge)]];
    // A first exit may leave from the very node at which the entry joins the ring.
    const auto is_ring = [&](const Branch& other) { return network.traits(edge_of(other.edge)).is_roundabout; };
    const bool is_at_roundabout = node["highway"] == "mini_roundabout" || std::ranges::any_of(crossing.others, is_ring);
    return is_at_roundabout && mode_on(graph, crossing.to.edge) != TravelMode::pushing_bike
               ? Turn{roundabout_turn, modifier_of(crossing.to.degrees)}
               : found;
}

}  // namespace osmroute
