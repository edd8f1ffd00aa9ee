#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/uninitialized.hpp"
#include "geo/point.hpp"

namespace osmroute {

/// In degrees. The default is empty.
struct Box {
    static constexpr float kFar = 1e9F;

    float west = kFar;
    float south = kFar;
    float east = -kFar;
    float north = -kFar;
};

/// A box that surely holds the line. One that crosses the antimeridian goes right round the globe.
Box box_around(std::span<const Point> line);

/// A packed R-tree over items that are already numbered along a space-filling curve: each node holds the boxes of
/// sixteen consecutive items or nodes, so the tree needs no pointers and no item ids.
class BoxTree {
  public:
    static constexpr std::size_t kFanOut = 16;

    /// One side to an array, so that the compiler measures all sixteen boxes with vector instructions.
    struct Node {
        std::array<float, kFanOut> west, south, east, north;
    };
    /// The boxes of items, in 255ths of their leaf's box and rounded outward: one cache line a leaf. From the lowest
    /// byte up, each has its west, south, east and north.
    using Leaf = std::array<std::uint32_t, kFanOut>;

    struct Arrays {
        std::vector<Leaf> leaves;
        std::vector<Node> nodes;
    };

    static Arrays build(std::span<const Box> boxes);

    BoxTree(std::span<const Leaf> leaves, std::span<const Node> nodes, std::size_t item_count);

    /// Calls `visit(item)` for the items whose box is within `metres` of the point, near ones mostly first. `visit`
    /// returns how far to look from then on. Distances are those on the plane that touches the Earth at the point.
    void search_near(Point centre, double metres, auto&& visit) const {
        using Visit = std::remove_reference_t<decltype(visit)>;
        search_near(centre, metres, &visit,
                    [](void* callable, std::size_t item) -> double { return (*static_cast<Visit*>(callable))(item); });
    }

    struct Near {
        std::uint32_t centre;
        std::uint32_t item;
        float metres;  // To the item's box, or a little less.
    };

    /// The items within a short distance of each centre, sorted by centre; none for one that near the antimeridian.
    /// Taking the tree a level at a time lets the waits for memory overlap.
    void gather_near(std::span<const Point> centres, double metres, UninitializedVector<Near>& found) const;

    /// Calls `visit(item)`, in order, for the items whose box touches `box`, and perhaps some that nearly do.
    void search_within(const Box& box, auto&& visit) const {
        descend_within(nodes_.back(), root_level(), 0, box, visit);
    }

    /// The same, once each, for an extent that may span the antimeridian.
    void search_extent(const Extent& extent, auto&& visit) const {
        const auto box = [&](double west, double east) {
            return Box{static_cast<float>(west), static_cast<float>(extent.south), static_cast<float>(east),
                       static_cast<float>(extent.north)};
        };
        if (extent.west <= extent.east) return search_within(box(extent.west, extent.east), visit);
        std::vector<std::size_t> items;
        for (const Box& half : {box(extent.west, 180), box(-180, extent.east)})
            search_within(half, [&](std::size_t item) { items.push_back(item); });
        std::ranges::sort(items);
        std::for_each(items.begin(), std::unique(items.begin(), items.end()), visit);
    }

  private:
    class NearSearch;
    class Gathering;
    void search_near(Point centre, double metres, void* callable, double (*call)(void*, std::size_t)) const;

    /// Leaves are level 0.
    [[nodiscard]] std::size_t root_level() const { return level_starts_.size(); }

    static float scaled(float low, float high, std::uint32_t step) {
        return low + (high - low) * (1.001F / 255) * static_cast<float>(static_cast<std::int32_t>(step & 255));
    }

    /// The child of a node on level 1 or above. A leaf is unpacked into `room`.
    const Node& child_of(const Node& node, std::size_t level, std::size_t child, Node& room) const {
        if (level > 1) return nodes_[level_starts_[level - 2] + child];
        const Leaf leaf = leaves_[child];
        const Box frame{node.west[child % kFanOut], node.south[child % kFanOut], node.east[child % kFanOut],
                        node.north[child % kFanOut]};
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kFanOut; ++i) {
            room.west[i] = scaled(frame.west, frame.east, leaf[i]);
            room.east[i] = scaled(frame.west, frame.east, leaf[i] >> 16);
            room.south[i] = scaled(frame.south, frame.north, leaf[i] >> 8);
            room.north[i] = scaled(frame.south, frame.north, leaf[i] >> 24);
        }
        return room;
    }

    void descend_within(const Node& node, std::size_t level, std::size_t index, const Box& box, auto& visit) const {
        for (std::size_t i = 0; i < kFanOut; ++i) {
            if (node.west[i] > box.east || node.east[i] < box.west) continue;
            if (node.south[i] > box.north || node.north[i] < box.south) continue;
            const std::size_t child = index * kFanOut + i;
            if (level == 1 && node.west[i] >= box.west && node.east[i] <= box.east && node.south[i] >= box.south &&
                node.north[i] <= box.north) {
                for (std::size_t item = child * kFanOut; item < std::min((child + 1) * kFanOut, item_count_); ++item)
                    visit(item);
            } else if (level > 0) {
                Node room;
                descend_within(child_of(node, level, child, room), level - 1, child, box, visit);
            } else if (child < item_count_) {
                visit(child);
            }
        }
    }

    std::span<const Leaf> leaves_;
    std::span<const Node> nodes_;
    std::size_t item_count_;
    std::vector<std::size_t> level_starts_;  // In `nodes_`, from level 1 up.
};

}  // namespace osmroute
