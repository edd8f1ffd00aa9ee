#include "graph/components.hpp"

#include <algorithm>

namespace osmroute {

// Tarjan's algorithm, with a stack of our own because road graphs are deep.
Components find_components(IdSpan<VertexId, SearchVertex> vertices, std::span<const Arc> arcs_out) {
    struct Visit {
        VertexId vertex;
        std::uint32_t next_arc;
        std::uint32_t place;  // In `open`, counted from 1.
    };
    constexpr std::uint32_t kUnseen = 0;
    constexpr std::uint32_t kDone = std::numeric_limits<std::uint32_t>::max();

    const std::size_t count = vertices.size() - 1;
    Components components;
    components.of.resize(count);
    components.members.reserve(count);
    IdVector<VertexId, std::uint32_t> lowest(count, kUnseen);  // The earliest place in `open` that a vertex reaches.
    std::vector<VertexId> open;
    std::vector<Visit> trail;
    open.reserve(count);
    trail.reserve(count);
    const auto enter = [&](VertexId vertex) {
        open.push_back(vertex);
        lowest[vertex] = static_cast<std::uint32_t>(open.size());
        trail.push_back({vertex, vertices[vertex].first_out, lowest[vertex]});
    };
    for (const VertexId root : lowest.ids()) {
        if (lowest[root] == kUnseen) enter(root);
        while (!trail.empty()) {
            Visit& visit = trail.back();
            const std::uint32_t end = vertices[next(visit.vertex)].first_out;
            while (visit.next_arc < end && arcs_out[visit.next_arc].is_closed != 0) ++visit.next_arc;
            if (visit.next_arc < end) {
                const VertexId head = arcs_out[visit.next_arc].other_end;
                if (lowest[head] == kUnseen) {
                    enter(head);
                } else {
                    lowest[visit.vertex] = std::min(lowest[visit.vertex], lowest[head]);
                    ++visit.next_arc;
                }
                continue;
            }
            if (lowest[visit.vertex] == visit.place) {
                for (; open.size() >= visit.place; open.pop_back()) {
                    lowest[open.back()] = kDone;
                    components.of[open.back()] = static_cast<ComponentId>(components.count);
                    components.members.push_back(open.back());
                }
                ++components.count;
            }
            trail.pop_back();
        }
    }
    return components;
}

}  // namespace osmroute
