#include "index/order.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "index/inertial_flow.hpp"

namespace osmroute {
namespace {

std::vector<RoadLink> links_of(const TurnGraph& graph) {
    std::vector<RoadLink> links;
    links.reserve(graph.summary.open_edges);
    for (const EdgeId id : graph.network.edges.ids()) {
        const Edge& edge = graph.network.edges[id];
        const IdRange<VertexId> vertices = graph.vertices_on(id);
        if (vertices.empty()) continue;
        const double speed = static_cast<double>(edge.length.count) / graph.traverses[vertices.front()].weight;
        links.push_back({{raw(edge.from), raw(edge.to)},
                         id,
                         static_cast<std::uint16_t>(std::min<std::size_t>(vertices.size(), 100)),
                         static_cast<std::uint16_t>(std::min(speed * 100, 6e4))});
    }
    return links;
}

/// Takes away dead-end trees and shortens chains to one link, as neither can be part of a good cut. A link changes at
/// most once a round, so a chain halves each round and its hierarchy is shallow.
class Peeler {
  public:
    Peeler(std::vector<RoadLink> links, std::size_t node_count)
        : links_(std::move(links)), nodes_(node_count), rounds_(links_.size()) {
        for (std::uint32_t i = 0; i < links_.size(); ++i) attach(i, 1);
    }

    /// Appends what it takes to `order`, and returns the rest.
    std::vector<RoadLink> peel(std::vector<EdgeId>& order) && {
        std::vector<std::uint32_t> waiting(nodes_.size());
        std::iota(waiting.begin(), waiting.end(), 0);
        for (round_ = 1; !waiting.empty(); ++round_) {
            for (const std::uint32_t node : std::exchange(waiting, {})) simplify(node, order, waiting);
        }
        std::erase_if(links_, [](const RoadLink& link) { return link.capacity == 0; });
        return std::move(links_);
    }

  private:
    struct Node {
        std::uint32_t degree = 0;
        // With at most two links, these two sums say which they are.
        std::uint32_t link_sum = 0;
        std::uint64_t square_sum = 0;
    };

    void attach(std::uint32_t link, int sign) {
        for (const std::uint32_t end : links_[link].ends) {
            nodes_[end].degree += static_cast<std::uint32_t>(sign);
            nodes_[end].link_sum += static_cast<std::uint32_t>(sign) * link;
            nodes_[end].square_sum += static_cast<std::uint64_t>(sign) * link * link;
        }
    }

    [[nodiscard]] static std::array<std::uint32_t, 2> links_at(const Node& node) {
        if (node.degree == 1) return {node.link_sum, node.link_sum};
        const std::uint64_t sum = node.link_sum;
        const auto gap =
            static_cast<std::uint64_t>(std::llround(std::sqrt(static_cast<double>(2 * node.square_sum - sum * sum))));
        return {static_cast<std::uint32_t>((sum - gap) / 2), static_cast<std::uint32_t>((sum + gap) / 2)};
    }

    void simplify(std::uint32_t node, std::vector<EdgeId>& order, std::vector<std::uint32_t>& waiting) {
        if (nodes_[node].degree == 0 || nodes_[node].degree > 2) return;
        auto [taken, kept] = links_at(nodes_[node]);
        if (rounds_[taken] == round_ || rounds_[kept] == round_) return waiting.push_back(node);
        if (links_[taken].capacity < links_[kept].capacity) std::swap(taken, kept);
        const std::uint32_t beyond = links_[taken].ends[0] ^ links_[taken].ends[1] ^ node;
        attach(taken, -1);
        links_[taken].capacity = 0;
        order.push_back(links_[taken].edge);
        if (taken == kept) return waiting.push_back(beyond);
        attach(kept, -1);
        *std::ranges::find(links_[kept].ends, node) = beyond;
        attach(kept, 1);
        rounds_[kept] = round_;
    }

    std::vector<RoadLink> links_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> rounds_;  // When each link last changed.
    std::uint32_t round_ = 0;
};

Region whole_region(const Network& network, std::vector<RoadLink> links) {
    constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> numbers(network.junctions.size(), kUnused);
    std::vector<Point> points;
    for (RoadLink& link : links) {
        for (std::uint32_t& end : link.ends) {
            if (numbers[end] == kUnused) {
                numbers[end] = static_cast<std::uint32_t>(points.size());
                points.push_back(network.junctions[JunctionId{end}].at);
            }
            end = numbers[end];
        }
    }
    Region region{std::move(links), {}};
    // East, north and the two diagonals, for a degree of longitude as it is at middle latitudes.
    constexpr std::array<std::array<std::int64_t, 2>, 4> kAxes{{{10, 0}, {0, 10}, {7, 10}, {7, -10}}};
    const auto sort_along = [&](std::size_t axis) {
        std::vector<std::uint64_t> keys(points.size());
        for (std::size_t node = 0; node < points.size(); ++node) {
            const std::int64_t along = (kAxes[axis][0] * points[node].lon + kAxes[axis][1] * points[node].lat) / 16;
            keys[node] = static_cast<std::uint64_t>(along + (std::int64_t{1} << 31)) << 32 | node;
        }
        std::ranges::sort(keys);
        region.sorted_nodes[axis].assign(keys.begin(), keys.end());
    };
    for_each_in_parallel(kAxes.size(), sort_along, 1);
    return region;
}

/// Faster roads go last, where more shortest paths pass and so fewer shortcuts survive.
void put_in_order(std::vector<RoadLink>& links, std::span<EdgeId> order) {
    std::ranges::sort(links, {}, [](const RoadLink& link) { return std::pair(link.importance, link.edge); });
    std::ranges::transform(links, order.begin(), &RoadLink::edge);
}

void dissect(Region region, std::span<EdgeId> order) {
    if (region.node_count() <= 2 || region.links.size() <= 2) return put_in_order(region.links, order);
    std::array<Region, 2> halves;
    {
        const std::vector<std::uint8_t> sides = bisect(region);
        std::vector<std::uint32_t> numbers(sides.size());
        std::array<std::uint32_t, 2> counts{};
        for (std::size_t node = 0; node < sides.size(); ++node) numbers[node] = counts[sides[node]]++;
        for (std::size_t axis = 0; axis < region.sorted_nodes.size(); ++axis) {
            for (const std::size_t side : {0U, 1U}) halves[side].sorted_nodes[axis].reserve(counts[side]);
            for (const std::uint32_t node : region.sorted_nodes[axis])
                halves[sides[node]].sorted_nodes[axis].push_back(numbers[node]);
        }
        std::vector<RoadLink> cut;
        for (const std::size_t side : {0U, 1U}) halves[side].links.reserve(2 * std::size_t{counts[side]});
        for (RoadLink link : region.links) {
            std::vector<RoadLink>& home =
                sides[link.ends[0]] == sides[link.ends[1]] ? halves[sides[link.ends[0]]].links : cut;
            link.ends = {numbers[link.ends[0]], numbers[link.ends[1]]};
            home.push_back(link);
        }
        put_in_order(cut, order.last(cut.size()));
        region = {};
    }
    const std::span<EdgeId> first = order.first(halves[0].links.size());
    const std::span<EdgeId> second = order.subspan(first.size(), halves[1].links.size());
    const auto dissect_first = [&] { dissect(std::move(halves[0]), first); };
    const auto dissect_second = [&] { dissect(std::move(halves[1]), second); };
    constexpr std::size_t kWorthAThread = 500;
    if (order.size() >= kWorthAThread) return tbb::parallel_invoke(dissect_first, dissect_second);
    dissect_first();
    dissect_second();
}

}  // namespace

std::vector<EdgeId> order_edges(const TurnGraph& graph) {
    std::vector<EdgeId> order;
    Region core = whole_region(graph.network, Peeler(links_of(graph), graph.network.junctions.size()).peel(order));
    const std::size_t peeled = order.size();
    order.resize(peeled + core.links.size());
    dissect(std::move(core), std::span(order).subspan(peeled));
    return order;
}

}  // namespace osmroute
