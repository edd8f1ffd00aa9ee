#include <algorithm>
#include <map>

#include "services/journey.hpp"

namespace osmroute {

// The tied paths of all the searches are glued into one acyclic graph, whose paths are the tied journeys. Its nodes
// are the arrivals at each stop, and for each search its starts, its vertices and its ends.
JourneyPlanner::Tied JourneyPlanner::all_best(GraphSearch& search, std::size_t limit) {
    enum class Kind { arrival, start, vertex, end };
    struct Node {
        Kind kind;
        std::size_t leg;
        std::size_t arrival;
        VertexId vertex{};
        std::uint32_t along = 0;

        auto operator<=>(const Node&) const = default;
    };
    std::map<Node, std::size_t> numbers;
    std::vector<Node> nodes;
    const auto number = [&](const Node& node) {
        const auto found = numbers.try_emplace(node, nodes.size());
        if (found.second) nodes.push_back(node);
        return found.first->second;
    };
    PathArcs<std::size_t> glued{.sources = {number({Kind::arrival, 0, 0})}};
    const auto link = [&](const Node& tail, const Node& head) { glued.arcs.push_back({number(tail), number(head)}); };

    plan(search,
         [&](std::size_t leg, std::size_t arrival, const Starts& starts, const Seeds& sources, const Places& ends) {
             const auto at = [&](VertexId vertex) { return Node{Kind::vertex, leg, arrival, vertex}; };
             const PathArcs<VertexId> tied = search.tied_paths().arcs();
             for (const Seed& seed : sources) {
                 if (std::ranges::find(tied.sources, seed.vertex) == tied.sources.end()) continue;
                 if (seed.totals.weight != seed_at(sources, seed.vertex).totals.weight) continue;
                 const Place& place = starts.places[seed.place];
                 // A start that gave way to its successors is not among the vertices of the search.
                 const Node start{Kind::start, leg, 2 * arrival + (seed.is_successor ? 1 : 0), place.vertex,
                                  place.along.count};
                 link({Kind::arrival, leg, starts.arrivals[seed.place]}, start);
                 link(start, at(seed.vertex));
             }
             for (const auto& arc : tied.arcs) link(at(arc.first), at(arc.second));
             for (const VertexId target : tied.targets) {
                 const Node end{Kind::end, leg, arrival, target,
                                std::ranges::find(ends, target, &Place::vertex)->along.count};
                 link(at(target), end);
                 link(end, {Kind::arrival, leg + 1, arrival});
             }
         });
    const std::size_t legs = stops_.size() - 1;
    for (std::size_t leg = 0; leg < legs; ++leg) {
        for (std::size_t i = 0; stays_put(leg) && i < arrivals_[leg].size(); ++i)
            link({Kind::arrival, leg, i}, {Kind::arrival, leg + 1, i});
    }
    const std::int64_t least = std::ranges::min_element(arrivals_.back(), {}, &Arrival::totals)->totals.weight;
    for (std::size_t i = 0; i < arrivals_.back().size(); ++i) {
        if (arrivals_.back()[i].totals.weight == least) glued.targets.push_back(number({Kind::arrival, legs, i}));
    }

    const TiedPaths<std::size_t> paths(glued);
    Tied tied{paths.count(), {}};
    for (auto cursor = paths.list(); tied.journeys.size() < limit;) {
        const std::optional<std::vector<std::size_t>> path = cursor.next();
        if (!path) break;
        Journey& journey = tied.journeys.emplace_back(legs);
        for (const std::size_t step : *path) {
            const Node& node = nodes[step];
            if (node.kind == Kind::start) journey[node.leg].start = {node.vertex, {node.along}};
            if (node.kind == Kind::end) journey[node.leg].end = {node.vertex, {node.along}};
            if (node.kind == Kind::vertex || (node.kind == Kind::start && node.arrival % 2 == 1)) {
                journey[node.leg].vertices.push_back(node.vertex);
            }
        }
    }
    return tied;
}

}  // namespace osmroute
