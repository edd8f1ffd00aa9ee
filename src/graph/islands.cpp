#include "graph/islands.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "graph/components.hpp"

namespace osmroute {
namespace {

struct Reach {
    std::uint32_t junctions = 0;
    bool leads_to_large = false;
    bool reached_from_large = false;

    [[nodiscard]] bool is_large() const { return junctions >= kLargeNetworkJunctions; }
};

IdVector<ComponentId, Reach> count_junctions(const Network& network, const TurnModel& model,
                                             const Components& components) {
    IdVector<ComponentId, Reach> reach(components.count);
    IdVector<ComponentId, JunctionId> last_counted(components.count, kNo<JunctionId>);
    for (const JunctionId junction : network.junctions.ids()) {
        for (const DirectedEdge edge : network.leaving(junction)) {
            if (!model.is_open(edge)) continue;
            const ComponentId component = components.of[model.first_vertex[edge]];
            if (std::exchange(last_counted[component], junction) != junction) ++reach[component].junctions;
        }
    }
    return reach;
}

/// From the vertices a third and two thirds of the way through the largest network, on ordinary open roads if it has
/// them. Vertices are in spatial order, so those are some way apart and not on the rim.
std::array<Point, 2> find_example(const Network& network, const TurnModel& model, const Components& components,
                                  ComponentId largest) {
    std::vector<DirectedEdge> edges;
    for (const bool is_picky : {true, false}) {
        for (const VertexId vertex : components.of.ids()) {
            if (components.of[vertex] != largest) continue;
            const DirectedEdge edge = model.edges[vertex];
            const WayRule& rule = model.rule(edge_of(edge));
            if (!is_picky || (model.passage(edge).access == Access::open && model.passage(edge).cost < 1.15F &&
                              !rule.is_ferry && !rule.is_tunnel)) {
                edges.push_back(edge);
            }
        }
        if (!edges.empty()) break;
    }
    const JunctionId from = network.tail(edges[edges.size() / 3]);
    const DirectedEdge last = edges[edges.size() * 2 / 3];
    return {network.junctions[from].at,
            network.junctions[network.head(last) == from ? network.tail(last) : network.head(last)].at};
}

}  // namespace

Islands find_islands(const Network& network, const TurnModel& model, IdSpan<VertexId, SearchVertex> vertices,
                     std::span<const Arc> arcs_out) {
    const Components components = find_components(vertices, arcs_out);
    IdVector<ComponentId, Reach> reach = count_junctions(network, model, components);
    for (Reach& component : reach) component.leads_to_large = component.reached_from_large = component.is_large();

    const auto for_each_head = [&](VertexId tail, const auto& visit) {
        for (std::uint32_t arc = vertices[tail].first_out; arc < vertices[next(tail)].first_out; ++arc) {
            if (arcs_out[arc].is_closed == 0) visit(reach[components.of[arcs_out[arc].other_end]]);
        }
    };
    for (const VertexId vertex : components.members) {
        Reach& own = reach[components.of[vertex]];
        if (!own.leads_to_large)
            for_each_head(vertex, [&](const Reach& head) { own.leads_to_large |= head.leads_to_large; });
    }
    // A small component hands the flag on once it has it, and the large ones, which have it already, go first.
    for (const VertexId vertex : components.of.ids()) {
        if (reach[components.of[vertex]].is_large())
            for_each_head(vertex, [](Reach& head) { head.reached_from_large = true; });
    }
    for (auto vertex = components.members.rbegin(); vertex != components.members.rend(); ++vertex) {
        const Reach& own = reach[components.of[*vertex]];
        if (!own.is_large() && own.reached_from_large)
            for_each_head(*vertex, [](Reach& head) { head.reached_from_large = true; });
    }

    Islands islands{IdVector<EdgeId, EdgeFlags>(network.edges.size())};
    for_each_in_parallel<EdgeId>(network.edges.size(), [&](EdgeId edge) {
        EdgeFlags flags;
        for (const VertexId vertex : IdRange(model.first_vertex[directed(edge, Direction::forward)],
                                             model.first_vertex[directed(next(edge), Direction::forward)])) {
            const Reach& own = reach[components.of[vertex]];
            flags.may_be_open = true;
            flags.is_open |= model.is_open(model.edges[vertex]);
            flags.open_directions |= (model.is_open(model.edges[vertex]) ? 1U : 0U)
                                     << raw(direction_of(model.edges[vertex]));
            flags.is_out_of_reach = model.rule(edge).is_ferry || model.rule(edge).is_tunnel;
            flags.in_large_network |= own.is_large();
            flags.leads_to_large_network |= own.leads_to_large;
            flags.reached_from_large_network |= own.reached_from_large;
        }
        islands.edge_flags[edge] = flags;
    });
    if (std::ranges::any_of(reach, &Reach::junctions)) {
        const auto largest = std::ranges::max_element(reach, {}, &Reach::junctions) - reach.begin();
        islands.example = find_example(network, model, components, static_cast<ComponentId>(largest));
    }
    return islands;
}

}  // namespace osmroute
