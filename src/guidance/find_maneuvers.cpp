#include "guidance/find_maneuvers.hpp"

#include <algorithm>

#include "guidance/roundabouts.hpp"
#include "guidance/signs.hpp"
#include "guidance/turns.hpp"

namespace osmroute {
namespace {

using enum ManeuverType;

class ManeuverFinder {
  public:
    ManeuverFinder(const TurnGraph& graph, const Walk& walk) : graph_(graph), network_(graph.network), walk_(walk) {}

    Itinerary find() && {
        const std::size_t count = walk_.pieces.size();
        itinerary_.maneuvers.reserve(count / 4 + 4);
        itinerary_.passings.reserve(count);
        itinerary_.maneuvers.push_back({.type = depart});
        is_on_ring_ = goes_round(graph_, edge(0));
        for (piece_ = 1; piece_ < count; ++piece_) {
            metres_ += walk_.pieces[piece_ - 1].totals.length.value();
            visit_junction();
        }
        itinerary_.maneuvers.push_back(
            {.type = arrive, .piece = count, .road = count - 1, .metres = walk_.totals.length.value()});
        return std::move(itinerary_);
    }

  private:
    [[nodiscard]] DirectedEdge edge(std::size_t piece) const { return walk_.pieces[piece].edge; }

    [[nodiscard]] bool has_side_road() const {
        const auto is_open = [&](DirectedEdge road) { return graph_.edge_flags[edge_of(road)].is_open; };
        return std::ranges::count_if(network_.leaving(network_.tail(edge(piece_))), is_open) > 2;
    }

    void visit_junction() {
        const Way& before = network_.way(edge_of(edge(piece_ - 1)));
        const Way& after = network_.way(edge_of(edge(piece_)));
        const bool is_same_way = before.tags == after.tags && before.names == after.names &&
                                 direction_of(edge(piece_ - 1)) == direction_of(edge(piece_));
        // Most junctions are only with ways that the profile cannot use.
        if (is_same_way && !has_side_road()) return;

        const Crossing crossing(graph_, walk_, piece_);
        const std::size_t said = itinerary_.maneuvers.size();
        const bool changes_mode = !is_same_way && mode_on(graph_, edge(piece_ - 1)) != mode_on(graph_, edge(piece_));
        const bool was_on_ring = std::exchange(is_on_ring_, goes_round(graph_, edge(piece_)));
        const Modifier modifier = modifier_of(crossing.to.degrees);
        if (is_on_ring_ && !was_on_ring) {
            say({kind_of_ring(graph_, edge(piece_)), modifier});
            exits_passed_ = passes_exit(graph_, crossing) ? 1 : 0;
        } else if (is_on_ring_) {
            exits_passed_ += passes_exit(graph_, crossing) ? 1 : 0;
        } else if (was_on_ring) {
            leave_ring(modifier, changes_mode);
        } else if (const std::optional<Turn> found = turn_at(graph_, crossing)) {
            say(*found);
        } else if (changes_mode) {
            say({notification, modifier});
        } else if (!is_same_way && is_new_road(graph_, edge(itinerary_.maneuvers.back().road), edge(piece_))) {
            say({new_name, modifier});
        }

        const bool has_spoken = itinerary_.maneuvers.size() > said;
        if (has_spoken) itinerary_.maneuvers.back().changes_mode = changes_mode;
        if (has_spoken || !crossing.others.empty() ||
            (before.tags != after.tags && classes_of(graph_, edge(piece_ - 1)) != classes_of(graph_, edge(piece_)))) {
            const Point at = walk_.points[walk_.pieces[piece_].first_point];
            itinerary_.passings.push_back({piece_, intersection_of(graph_, crossing, at)});
        }
    }

    void say(Turn what) { itinerary_.maneuvers.push_back({what.type, what.modifier, piece_, piece_, metres_}); }

    void leave_ring(Modifier modifier, bool changes_mode) {
        Maneuver& entry = itinerary_.maneuvers.back();
        // One who starts on the ring has no entry to count exits from.
        if (entry.type == depart) return say({exit_roundabout, modifier});
        const int exit = entry.exit = exits_passed_ + 1;
        entry.road = piece_;
        if (entry.type == roundabout_turn) {
            const double degrees = degrees_over(network_, walk_, entry.piece, piece_);
            entry.modifier = edge(piece_) == reversed(edge(entry.piece - 1)) ? Modifier::uturn : modifier_of(degrees);
            if (!changes_mode) return;
        }
        say({entry.type == rotary ? exit_rotary : exit_roundabout, modifier});
        itinerary_.maneuvers.back().exit = exit;
    }

    const TurnGraph& graph_;
    const Network& network_;
    const Walk& walk_;
    Itinerary itinerary_;
    std::size_t piece_ = 0;
    double metres_ = 0;
    bool is_on_ring_ = false;
    int exits_passed_ = 0;
};

}  // namespace

Itinerary find_maneuvers(const TurnGraph& graph, const Walk& walk) {
    Itinerary itinerary = ManeuverFinder(graph, walk).find();
    // A walk that ends on the ring makes no turn there.
    Maneuver& last = itinerary.maneuvers.end()[-2];
    if (last.type == roundabout_turn && last.exit == 0 && goes_round(graph, walk.pieces[last.piece].edge))
        last.type = roundabout;
    return itinerary;
}

bool is_new_road(const TurnGraph& graph, DirectedEdge told, DirectedEdge edge) {
    const Network& network = graph.network;
    if (graph.summary.travel != Travel::driving) {
        const RoadTraits before = network.traits(edge_of(told));
        const RoadTraits after = network.traits(edge_of(edge));
        const bool changes_kind =
            before.is_stairs != after.is_stairs || (before.rank == RoadRank::path) != (after.rank == RoadRank::path);
        if (changes_kind && name_of(network, edge).empty()) return true;
    }
    if (network.way(edge_of(told)).names == network.way(edge_of(edge)).names) return false;
    const RoadName old_name = name_of(network, told);
    const RoadName name = name_of(network, edge);
    // A highway is signed by its number, whatever its bridges and tunnels are called.
    return name.is_news_after(old_name) && !(network.traits(edge_of(edge)).is_highway() && name.shares_ref(old_name));
}

}  // namespace osmroute
