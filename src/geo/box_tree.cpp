#include "geo/box_tree.hpp"

#include <cstdlib>

// GCC compiles such a function for several instruction sets, and the loader picks one.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define OSMROUTE_FOR_EACH_PROCESSOR [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define OSMROUTE_FOR_EACH_PROCESSOR
#endif

namespace osmroute {
namespace {

std::size_t nodes_for(std::size_t children) { return (children + BoxTree::kFanOut - 1) / BoxTree::kFanOut; }

float squared_degrees(double metres) {
    const double degrees = std::min(metres * (1 / kMetresPerDegree), 1000.0);
    return static_cast<float>(degrees * degrees * 1.0001);
}

float outside(float low, float high, float value) {
    const float gap = std::max(low - value, value - high);
    return (gap + std::abs(gap)) / 2;
}

/// A point, from which distances are in degrees of latitude on the plane that touches the Earth there.
struct Probe {
    explicit Probe(Coordinate at)
        : lon(static_cast<float>(at.lon)),
          lat(static_cast<float>(at.lat)),
          lon_scale(static_cast<float>(std::cos(at.lat * kRadiansPerDegree))) {}

    [[nodiscard]] float squared_to(const BoxTree::Node& node, std::size_t child) const {
        const float dx = outside(node.west[child], node.east[child], lon) * lon_scale;
        const float dy = outside(node.south[child], node.north[child], lat);
        return dx * dx + dy * dy;
    }

    [[nodiscard]] bool has_antimeridian_within(float squared) const {
        const float gap = std::max(179.9999F - std::abs(lon), 0.F) * lon_scale;
        return gap * gap <= squared;
    }

    float lon;
    float lat;
    float lon_scale;
};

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
        while ((scaled(low, high, static_cast<std::uint32_t>(step)) - value) * static_cast<float>(outward) < 0)
            step += outward;
        return static_cast<std::uint32_t>(step);
    };
    for (std::size_t item = 0; item < boxes.size(); ++item) {
        const Box& frame = level[item / kFanOut];
        leaves[item / kFanOut][item % kFanOut] = step_for(frame.west, frame.east, boxes[item].west, -1) |
                                                 step_for(frame.south, frame.north, boxes[item].south, -1) << 8 |
                                                 step_for(frame.west, frame.east, boxes[item].east, 1) << 16 |
                                                 step_for(frame.south, frame.north, boxes[item].north, 1) << 24;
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

/// Depth first, with the nearest child first.
class BoxTree::NearSearch {
  public:
    static constexpr std::size_t kNoMore = SIZE_MAX;

    NearSearch(const BoxTree& tree, const Probe& probe) : tree_(tree), probe_(probe) {}

    /// The next item whose box is within that many squared degrees of latitude, or `kNoMore`.
    OSMROUTE_FOR_EACH_PROCESSOR std::size_t next(float reach) noexcept {
        if (level_ == kNotStarted) enter(level_ = tree_.root_level(), tree_.nodes_.back(), 0);
        for (std::size_t level = level_; level <= tree_.root_level();) {
            Visit& visit = visits_[level];
            // Counted from just past the last child taken, those already taken wrap round to the top.
            const auto next_key = static_cast<std::uint32_t>(visit.last) + 1;
            std::uint32_t gap = UINT32_MAX;
#pragma GCC unroll 1
            for (const std::int32_t key : visit.keys) gap = std::min(gap, static_cast<std::uint32_t>(key) - next_key);
            const auto least = static_cast<std::int32_t>(gap > INT32_MAX ? INT32_MAX : gap + next_key);
            if ((least & ~15) > std::bit_cast<std::int32_t>(reach)) {
                ++level;
                continue;
            }
            visit.last = least;
            const std::size_t child = visit.index * kFanOut + static_cast<std::size_t>(least & 15);
            if (level > 0) {
                Node room;
                enter(level - 1, tree_.child_of(*visit.node, level, child, room), child);
                --level;
            } else if (child < tree_.item_count_) {
                level_ = 0;
                return child;
            }
        }
        return kNoMore;
    }

  private:
    static constexpr std::size_t kNotStarted = SIZE_MAX;

    struct Visit {
        /// The bits of a positive float sort as an integer. The lowest four give way to the child's number, so that
        /// one minimum finds both the nearest child and its distance.
        alignas(64) std::array<std::int32_t, kFanOut> keys;
        std::int32_t last;
        const Node* node;  // Not for a leaf.
        std::size_t index;
    };

    void enter(std::size_t level, const Node& node, std::size_t index) {
        const Probe probe = probe_;
        Visit& visit = visits_[level];
#pragma GCC unroll 1
        for (std::int32_t i = 0; i < static_cast<std::int32_t>(kFanOut); ++i)
            visit.keys[i] = (std::bit_cast<std::int32_t>(probe.squared_to(node, i)) & ~15) | i;
        visit.last = -1;
        visit.node = level > 0 ? &node : nullptr;
        visit.index = index;
    }

    const BoxTree& tree_;
    Probe probe_;
    std::size_t level_ = kNotStarted;
    std::array<Visit, 9> visits_;  // By level: enough for 2^32 items.
};

void BoxTree::search_near(Point centre, double metres, void* callable, double (*call)(void*, std::size_t)) const {
    const Coordinate at = centre.coordinate();
    const Probe probe(at);
    float reach = squared_degrees(metres);
    const auto search_from = [&](const Probe& from) {
        NearSearch search(*this, from);
        for (std::size_t item = 0; (item = search.next(reach)) != NearSearch::kNoMore;)
            reach = squared_degrees(call(callable, item));
    };
    search_from(probe);
    if (probe.has_antimeridian_within(reach)) search_from(Probe({at.lat, at.lon - std::copysign(360, at.lon)}));
}

class BoxTree::Gathering {
  public:
    void run(const BoxTree& tree, std::span<const Point> centres, float reach, UninitializedVector<Near>& found) {
        probes_.clear();
        found.clear();
        for (std::uint32_t i = 0; i < centres.size(); ++i) {
            if (!probes_.emplace_back(centres[i].coordinate()).has_antimeridian_within(reach))
                found.push_back({i, 0, 0});
        }
        for (std::size_t level = tree.root_level() + 1; level-- > 0;) {
            gaps_.resize(found.size());
            masks_.resize(found.size());
            measure_children(tree, level, reach, found);
            take_children(level == 0 ? tree.item_count_ : SIZE_MAX, found);
        }
        for (Near& near : found) near.metres = std::sqrt(near.metres) * static_cast<float>(kMetresPerDegree * 0.9999);
    }

  private:
    OSMROUTE_FOR_EACH_PROCESSOR void measure_children(const BoxTree& tree, std::size_t level, float reach,
                                                      std::span<const Near> parents) noexcept {
        for (std::size_t i = 0; i < parents.size(); ++i) {
            const std::uint32_t parent = parents[i].item;
            Node room;
            const Node& node = tree.child_of(tree.nodes_[parent / kFanOut], level + 1, parent, room);
            const Probe probe = probes_[parents[i].centre];
            std::array<float, kFanOut> gaps;
            std::uint32_t mask = 0;
#pragma GCC unroll 1
            for (std::size_t child = 0; child < kFanOut; ++child) {
                gaps[child] = probe.squared_to(node, child);
                mask |= kBits[child] & -static_cast<std::uint32_t>(gaps[child] <= reach);
            }
            gaps_[i] = gaps;
            masks_[i] = mask;
        }
    }

    /// Puts the children in reach in the place of their parents. Here `metres` holds the squared gap in degrees.
    void take_children(std::size_t end, UninitializedVector<Near>& parents) {
        children_.resize(kFanOut * parents.size() + 1);
        Near* out = children_.data();
        for (std::size_t i = 0; i < parents.size(); ++i) {
            std::uint32_t left = masks_[i];
            const auto take = [&] {
                const auto child = static_cast<std::uint32_t>(std::countr_zero(left | kBits.back()));
                const auto item = static_cast<std::uint32_t>(parents[i].item * kFanOut + child);
                *out = {parents[i].centre, item, gaps_[i][child]};
                out += static_cast<std::size_t>(left != 0) & static_cast<std::size_t>(item < end);
                left &= left - 1;
            };
            // Most have no more than three, so this branch is easy to predict.
            do {
                take();
                take();
                take();
            } while (left != 0);
        }
        children_.resize(static_cast<std::size_t>(out - children_.data()));
        parents.swap(children_);
    }

    static constexpr std::array<std::uint32_t, kFanOut> kBits{1,   2,   4,    8,    16,   32,   64,    128,
                                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

    UninitializedVector<std::array<float, kFanOut>> gaps_;
    std::vector<std::uint32_t> masks_;
    std::vector<Probe> probes_;
    UninitializedVector<Near> children_;
};

void BoxTree::gather_near(std::span<const Point> centres, double metres, UninitializedVector<Near>& found) const {
    thread_local Gathering gathering;
    gathering.run(*this, centres, squared_degrees(metres), found);
}

}  // namespace osmroute
