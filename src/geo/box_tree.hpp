#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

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

    static std::vector<Node> build(std::span<const Box> boxes);

    BoxTree(std::span<const Node> nodes, std::size_t item_count);

    /// Calls `visit(item)` for the items whose box is within `metres` of the point, near ones mostly first. `visit`
    /// returns how far to look from then on. Distances are those on the plane that touches the Earth at the point.
    void search_near(Point centre, double metres, auto&& visit) const {
        const Coordinate at = centre.coordinate();
        Probe probe{static_cast<float>(at.lon), static_cast<float>(at.lat),
                    static_cast<float>(std::cos(at.lat * kRadiansPerDegree)), squared_degrees(metres)};
        descend(root_level(), 0, probe, visit);
        // Look across the antimeridian too, if it is in reach.
        const float to_antimeridian = (180 - std::abs(probe.lon)) * probe.lon_scale;
        if (to_antimeridian * to_antimeridian <= probe.reach) {
            probe.lon -= std::copysign(360.F, probe.lon);
            descend(root_level(), 0, probe, visit);
        }
    }

    /// Calls `visit(item)`, in order, for the items whose box touches `box`.
    void search_within(const Box& box, auto&& visit) const { descend_within(root_level(), 0, box, visit); }

  private:
    struct Probe {
        float lon;
        float lat;
        float lon_scale;
        float reach;  // In squared degrees of latitude.
    };

    static float squared_degrees(double metres) {
        const double degrees = std::min(metres / kMetresPerDegree, 1000.0);
        return static_cast<float>(degrees * degrees * 1.0001);
    }

    [[nodiscard]] std::size_t root_level() const { return level_starts_.size() - 1; }

    void descend(std::size_t level, std::size_t index, Probe& probe, auto& visit) const {
        const Node& node = nodes_[level_starts_[level] + index];
        // The bits of a positive float sort as an integer. The lowest four give way to the child's number, so that
        // one minimum finds both the nearest child and its distance.
        std::array<std::int32_t, kFanOut> keys{};
        for (std::size_t i = 0; i < kFanOut; ++i) {
            const float dx = outside(node.west[i], node.east[i], probe.lon) * probe.lon_scale;
            const float dy = outside(node.south[i], node.north[i], probe.lat);
            keys[i] = (std::bit_cast<std::int32_t>(dx * dx + dy * dy) & ~15) | static_cast<std::int32_t>(i);
        }
        while (true) {
            std::int32_t least = keys[0];
            for (const std::int32_t key : keys) least = std::min(least, key);
            if ((least & ~15) > std::bit_cast<std::int32_t>(probe.reach)) return;
            for (std::int32_t& key : keys) key |= key == least ? std::numeric_limits<std::int32_t>::max() : 0;
            const std::size_t child = index * kFanOut + static_cast<std::size_t>(least & 15);
            if (level == 0) {
                probe.reach = squared_degrees(visit(child));
            } else {
                descend(level - 1, child, probe, visit);
            }
        }
    }

    static float outside(float low, float high, float value) {
        const float gap = std::max(low - value, value - high);
        return (gap + std::abs(gap)) / 2;
    }

    void descend_within(std::size_t level, std::size_t index, const Box& box, auto& visit) const {
        const Node& node = nodes_[level_starts_[level] + index];
        for (std::size_t i = 0; i < kFanOut; ++i) {
            if (node.west[i] > box.east || node.east[i] < box.west) continue;
            if (node.south[i] > box.north || node.north[i] < box.south) continue;
            if (level == 0) {
                visit(index * kFanOut + i);
            } else {
                descend_within(level - 1, index * kFanOut + i, box, visit);
            }
        }
    }

    std::span<const Node> nodes_;
    std::vector<std::size_t> level_starts_;  // Leaves first.
};

}  // namespace osmroute
