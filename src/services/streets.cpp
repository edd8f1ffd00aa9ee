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
    const auto search = [&](double west, double east) {
        network.tree().search_within({static_cast<float>(west), static_cast<float>(box.south), static_cast<float>(east),
                                      static_cast<float>(box.north)},
                                     [&](std::size_t item) { edges.push_back(static_cast<EdgeId>(item)); });
    };
    search(box.west, box.west <= box.east ? box.east : 180);
    if (box.west > box.east) search(-180, box.east);
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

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
