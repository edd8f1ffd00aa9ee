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

BoxTree::Arrays BoxTree::build(std::span<const Box> boxes) {
    std::vector<Leaf> leaves(nodes_for(boxes.size()));
    std::vector<Box> level(leaves.size());
    for (std::size_t item = 0; item < boxes.size(); ++item) extend(level[item / kFanOut], boxes[item]);
    // From an estimate, steps outward until the value that a search will compute is on the safe side.
    const auto step_for = [](float low, float high, float value, int outward) {
        auto step = static_cast<int>((value - low) / (high - low) * (255 / 1.001F));
        while ((scaled(low, high, static_cast<std::uint8_t>(step)) - value) * static_cast<float>(outward) < 0)
            step += outward;
        return static_cast<std::uint8_t>(step);
    };
    for (std::size_t item = 0; item < boxes.size(); ++item) {
        const Box& frame = level[item / kFanOut];
        Leaf& leaf = leaves[item / kFanOut];
        leaf.west[item % kFanOut] = step_for(frame.west, frame.east, boxes[item].west, -1);
        leaf.east[item % kFanOut] = step_for(frame.west, frame.east, boxes[item].east, 1);
        leaf.south[item % kFanOut] = step_for(frame.south, frame.north, boxes[item].south, -1);
        leaf.north[item % kFanOut] = step_for(frame.south, frame.north, boxes[item].north, 1);
    }

    std::vector<Node> nodes;
    boxes = level;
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
    return {std::move(leaves), std::move(nodes)};
}

BoxTree::BoxTree(std::span<const Leaf> leaves, std::span<const Node> nodes, std::size_t item_count)
    : leaves_(leaves), nodes_(nodes), item_count_(item_count), level_starts_{0} {
    for (std::size_t count = nodes_for(leaves.size()); count > 1; count = nodes_for(count)) {
        level_starts_.push_back(level_starts_.back() + count);
    }
}

}  // namespace osmroute
