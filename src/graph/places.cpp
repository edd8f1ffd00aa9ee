#include "graph/places.hpp"

#include <algorithm>

namespace osmroute {
namespace {

Length along_in(const TurnGraph& graph, const Snap& snap, Direction direction) {
    return direction == Direction::forward ? snap.along : graph.network.edges[snap.edge].length - snap.along;
}

}  // namespace

Places departures(const TurnGraph& graph, const Snap& snap) {
    Places places;
    const auto add = [&](DirectedEdge edge, Length along) {
        if (const IdRange<VertexId> own = graph.vertices_of(edge); !own.empty()) places.push_back({own.front(), along});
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

Places arrivals(const TurnGraph& graph, const Snap& snap) {
    Places places;
    const auto add = [&](DirectedEdge edge, Length along) {
        for (const VertexId vertex : graph.vertices_of(edge)) places.push_back({vertex, along});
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

Seeds source_seeds(const TurnGraph& graph, Metric metric, const Places& starts, const Places& ends,
                   std::span<const Totals> spent) {
    Seeds seeds;
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        Seed seed = source_seed(graph, metric, starts[i], i);
        if (!spent.empty()) seed.totals += spent[i];
        const auto is_behind = [&](const Place& end) {
            return end.vertex == seed.vertex && end.along < starts[i].along;
        };
        if (std::ranges::none_of(ends, is_behind)) {
            seeds.push_back(seed);
            continue;
        }
        for (const Arc& arc : graph.out(seed.vertex)) {
            seeds.push_back({arc.other_end, seed.totals + graph.totals_of(seed.vertex, arc, metric), i, true});
        }
    }
    return seeds;
}

}  // namespace osmroute
