#include "geo/box_tree.hpp"

#include <cstdlib>

namespace osmroute {
namespace {

std::size_t nodes_for(std::size_t children) { return (children + BoxTree::kFanOut - 1) / BoxTree::kFanOut; }

void extend(Box& box, const Box& other) {
    box = {std::min(box.west, other.west), std::min(box.south, other.south), std::max(box.east, other.east),
           std::max(box.north, other.north)};
}

}  // namespace

Box box_around(std::span<const Point> line) {
    Box box;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const auto lat = static_cast<float>(line[i].lat / Point::kPerDegree);
        const auto lon = static_cast<float>(line[i].lon / Point::kPerDegree);
        const bool crosses = i > 0 && std::abs(std::int64_t{line[i].lon} - line[i - 1].lon) > Point::kHalfCircle;
        extend(box, crosses ? Box{-180, lat, 180, lat} : Box{lon, lat, lon, lat});
    }
    // Covers the rounding to float, both of these corners and of the point that is looked for.
    const auto slack = [](float degrees) { return (std::abs(degrees) + 1) * 2e-7F; };
    return {box.west - slack(box.west), box.south - slack(box.south), box.east + slack(box.east),
            box.north + slack(box.north)};
}

std::vector<BoxTree::Node> BoxTree::build(std::span<const Box> boxes) {
    std::vector<Node> nodes;
    nodes.reserve(nodes_for(boxes.size()) * kFanOut / (kFanOut - 1) + 8);
    std::vector<Box> level;
    do {
        std::vector<Box> parents(nodes_for(boxes.size()));
        for (std::size_t parent = 0; parent < parents.size(); ++parent) {
            Node& node = nodes.emplace_back();
            for (std::size_t i = 0; i < kFanOut; ++i) {
                const Box box = parent * kFanOut + i < boxes.size() ? boxes[parent * kFanOut + i] : Box{};
                node.west[i] = box.west;
                node.south[i] = box.south;
                node.east[i] = box.east;
                node.north[i] = box.north;
                extend(parents[parent], box);
            }
        }
        level = std::move(parents);
        boxes = level;
    } while (boxes.size() > 1);
    return nodes;
}

BoxTree::BoxTree(std::span<const Node> nodes, std::size_t item_count) : nodes_(nodes), level_starts_{0} {
    for (std::size_t count = nodes_for(item_count); count > 1; count = nodes_for(count)) {
        level_starts_.push_back(level_starts_.back() + count);
    }
}

}  // namespace osmroute
