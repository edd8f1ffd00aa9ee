#include "services/sample.hpp"

#include <osmroute/error.hpp>

#include <algorithm>
#include <random>

#include "graph/components.hpp"

namespace osmroute {
namespace {

std::vector<VertexId> largest_network(const TurnGraph& graph) {
    const Components components = find_components(graph.vertices, graph.arcs_out);
    IdVector<ComponentId, std::size_t> sizes(components.count);
    for (const ComponentId component : components.of) ++sizes[component];
    const auto largest = static_cast<ComponentId>(std::ranges::max_element(sizes) - sizes.begin());
    std::vector<VertexId> vertices;
    for (const VertexId vertex : components.of.ids()) {
        if (components.of[vertex] == largest) vertices.push_back(vertex);
    }
    return vertices;
}

}  // namespace

std::vector<Sample> sample_streets(const TurnGraph& graph, std::size_t count, std::uint64_t seed) {
    constexpr std::size_t kEnoughStreets = 100;
    if (graph.vertex_count() == 0) throw Error(ErrorCode::no_road, "no road of this map is open to the profile");
    std::vector<VertexId> vertices = largest_network(graph);
    std::vector<VertexId> residential;
    std::ranges::copy_if(vertices, std::back_inserter(residential), [&](VertexId vertex) {
        const DirectedEdge edge = graph.edges[vertex];
        return graph.passage(edge).access == Access::open && !graph.rule(edge_of(edge)).is_tunnel &&
               graph.network.tags(edge_of(edge))["highway"] == "residential";
    });
    if (residential.size() >= kEnoughStreets) vertices = std::move(residential);

    std::mt19937_64 random(seed);
    std::vector<Sample> samples(count);
    ShapeBuffer<Point> buffer;
    for (Sample& sample : samples) {
        sample.vertex = vertices[random() % vertices.size()];
        const std::span<const Point> line = graph.network.points(edge_of(graph.edges[sample.vertex]), buffer);
        const std::size_t segment = random() % (line.size() - 1);
        sample.point =
            interpolated(line[segment], line[segment + 1], static_cast<double>(10 + random() % 81) / 100).coordinate();
    }
    return samples;
}

}  // namespace osmroute
