#include "graph/places.hpp"

#include <algorithm>

#include "graph/closures.hpp"

namespace osmroute {
namespace {

Length along_in(const TurnGraph& graph, const Snap& snap, Direction direction) {
    return direction == Direction::forward ? snap.along : graph.network.edges[snap.edge].length - snap.along;
}

bool is_cut(const TurnGraph& graph, VertexId vertex) {
    return graph.closures != nullptr && graph.closures->enters_area(edge_of(graph.edges[vertex]));
}

/// The stretch around a place that no closed area cuts, measured in its own direction.
std::array<Length, 2> free_stretch(const TurnGraph& graph, const Place& place) {
    const DirectedEdge edge = graph.edges[place.vertex];
    if (direction_of(edge) == Direction::forward) return graph.closures->free_stretch(edge_of(edge), place.along);
    const Length whole = graph.length(place.vertex);
    const std::array<Length, 2> drawn = graph.closures->free_stretch(edge_of(edge), whole - place.along);
    return {whole - drawn[1], whole - drawn[0]};
}

bool is_timed(const TurnGraph& graph) { return graph.closures != nullptr && graph.closures->is_timed(); }

/// Timed rules are judged later, when the time is known.
bool may_be_open(const TurnGraph& graph, DirectedEdge edge) {
    return is_timed(graph) ? !graph.vertices_of(edge).empty() && !graph.closures->is_never_open(edge)
                           : graph.is_open(edge);
}

bool can_arrive(const TurnGraph& graph, const Place& end, const Places& starts) {
    if (!may_be_open(graph, graph.edges[end.vertex])) return false;
    if (!is_cut(graph, end.vertex)) return true;
    const Length free_from = free_stretch(graph, end)[0];
    return free_from.count == 0 || std::ranges::any_of(starts, [&](const Place& start) {
               return start.vertex == end.vertex && start.along > free_from && start.along <= end.along;
           });
}

}  // namespace

Places departures(const TurnGraph& graph, const Snap& snap) {
    Places places;
    const auto add = [&](DirectedEdge edge, Length along) {
        if (may_be_open(graph, edge)) places.push_back({graph.first_vertex[edge], along});
    };
    if (snap.is_at_junction()) {
        for (const DirectedEdge edge : graph.network.leaving(snap.junction)) add(edge, {});
    } else {
        for (const Direction direction : kDirections) {
            if (snap.allows[raw(direction)]) add(directed(snap.edge, direction), along_in(graph, snap, direction));
        }
    }
    return places;
}

Places arrivals(const TurnGraph& graph, const Snap& snap, const Places& starts) {
    Places places;
    const auto add = [&](DirectedEdge edge, Length along) {
        for (const VertexId vertex : graph.vertices_of(edge)) {
            if (can_arrive(graph, {vertex, along}, starts)) places.push_back({vertex, along});
        }
    };
    if (snap.is_at_junction()) {
        for (const DirectedEdge edge : graph.network.leaving(snap.junction)) {
            add(reversed(edge), graph.network.edges[edge_of(edge)].length);
        }
    } else {
        for (const Direction direction : kDirections) {
            if (snap.allows[raw(direction)]) add(directed(snap.edge, direction), along_in(graph, snap, direction));
        }
    }
    return places;
}

Seed source_seed(const TurnGraph& graph, Metric metric, const Place& departure, std::uint32_t index) {
    return {departure.vertex, Totals{} - graph.totals_along(departure.vertex, departure.along, metric), index};
}

Seeds target_seeds(const TurnGraph& graph, Metric metric, const Places& ends) {
    Seeds seeds;
    for (std::uint32_t i = 0; i < ends.size(); ++i) {
        seeds.push_back({ends[i].vertex, graph.totals_along(ends[i].vertex, ends[i].along, metric), i});
    }
    return seeds;
}

void append_successors(const TurnGraph& graph, Metric metric, const Place& start, const Seed& seed, Seeds& seeds) {
    const auto add = [&](const Arc& arc, Weight weight) {
        seeds.push_back({arc.other_end, seed.totals + graph.totals_of(seed.vertex, {arc.other_end, weight}, metric),
                         seed.place, true});
    };
    if (graph.closures == nullptr) {
        for (const Arc& arc : graph.out(seed.vertex)) {
            if (arc.is_closed == 0) add(arc, arc.weight);
        }
    } else if (!is_cut(graph, seed.vertex) || free_stretch(graph, start)[1] == graph.length(seed.vertex)) {
        graph.closures->for_each_turn(seed.vertex,
                                      seed.totals.duration.count + graph.traverses[seed.vertex].duration.count, add);
    }
}

Seeds source_seeds(const TurnGraph& graph, Metric metric, const Places& starts, const Places& ends,
                   std::span<const Totals> spent) {
    Seeds seeds;
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        Seed seed = source_seed(graph, metric, starts[i], i);
        const Totals before = spent.empty() ? Totals{} : spent[i];
        seed.totals += before;
        if (is_timed(graph) && starts[i].along < graph.length(seed.vertex) &&
            graph.closures->access(graph.edges[seed.vertex], before.duration.count) == Access::closed)
            continue;
        const auto is_behind = [&](const Place& end) {
            return end.vertex == seed.vertex && end.along < starts[i].along;
        };
        const bool has_end_behind = std::ranges::any_of(ends, is_behind);
        const bool is_cut_by_area = is_cut(graph, seed.vertex);
        if (!has_end_behind && !is_cut_by_area) {
            seeds.push_back(seed);
            continue;
        }
        const Length whole = graph.length(seed.vertex);
        const Length free_to = is_cut_by_area ? free_stretch(graph, starts[i])[1] : whole;
        const auto is_cut_off = [&](const Place& end) { return end.vertex == seed.vertex && end.along > free_to; };
        if (!has_end_behind && std::ranges::none_of(ends, is_cut_off)) seeds.push_back(seed);
        append_successors(graph, metric, starts[i], seed, seeds);
    }
    return seeds;
}

}  // namespace osmroute
