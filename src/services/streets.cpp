#include "services/streets.hpp"

#include <algorithm>

namespace osmroute {

std::vector<Coordinate> coordinates_of(std::span<const Point> points) {
    std::vector<Coordinate> coordinates(points.size());
    std::ranges::transform(points, coordinates.begin(), [](Point point) { return point.coordinate(); });
    return coordinates;
}

std::vector<Coordinate> line_of(const Network& network, DirectedEdge edge) {
    ShapeBuffer<Point> buffer;
    const std::span<Point> points = network.points(edge_of(edge), buffer);
    if (direction_of(edge) == Direction::backward) std::ranges::reverse(points);
    return coordinates_of(points);
}

std::vector<Street> streets_within(const Network& network, const Extent& box) {
    std::vector<EdgeId> edges;
    network.tree().search_extent(box, [&](std::size_t item) { edges.push_back(static_cast<EdgeId>(item)); });
    std::vector<Street> streets;
    streets.reserve(edges.size());
    for (const EdgeId edge : edges) {
        const std::string_view highway = network.tags(edge)["highway"];
        streets.push_back(
            {line_of(network, directed(edge, Direction::forward)), std::string(highway.empty() ? "ferry" : highway)});
    }
    return streets;
}

}  // namespace osmroute
