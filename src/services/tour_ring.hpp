#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "services/tour.hpp"

namespace osmroute {

/// A tour under change. It has no fixed first node, and knows what any stretch would cost if driven backwards.
class TourRing {
  public:
    using Node = std::uint32_t;

    TourRing(const TourCosts& costs, Tour tour)
        : costs_(&costs),
          size_(static_cast<std::uint32_t>(tour.size())),
          nodes_(std::move(tour)),
          places_(size_),
          skews_(size_ + 1) {
        renumber(0, size_);
    }

    [[nodiscard]] Node after(Node node, std::uint32_t steps = 1) const {
        return nodes_[wrapped(places_[node] + steps)];
    }
    [[nodiscard]] Node before(Node node) const { return after(node, size_ - 1); }

    /// From 0 to one less than the number of nodes.
    [[nodiscard]] std::uint32_t steps(Node from, Node to) const { return wrapped(places_[to] + size_ - places_[from]); }

    /// How much more the stretch costs from `last` to `first` than it does now.
    [[nodiscard]] std::int64_t skew(Node first, Node last) const {
        return skews_[places_[last]] - skews_[places_[first]] + (places_[last] < places_[first] ? skews_.back() : 0);
    }

    /// Cuts the ring before each of three nodes, and joins the stretches in the only other order.
    void swap_stretches(Node a, Node b, Node c) {
        std::array cuts{places_[a], places_[b], places_[c]};
        std::ranges::sort(cuts);
        std::rotate(nodes_.begin() + cuts[0], nodes_.begin() + cuts[1], nodes_.begin() + cuts[2]);
        renumber(cuts[0], cuts[2]);
    }

    void reverse(Node first, Node last) {
        if (places_[last] < places_[first]) {
            std::rotate(nodes_.begin(), nodes_.begin() + places_[first], nodes_.end());
            renumber(0, size_);
        }
        const std::uint32_t begin = places_[first];
        const std::uint32_t end = places_[last] + 1;
        std::reverse(nodes_.begin() + begin, nodes_.begin() + end);
        renumber(begin, end);
    }

    [[nodiscard]] Tour tour() const {
        Tour from_zero(size_);
        std::ranges::rotate_copy(nodes_, nodes_.begin() + places_[0], from_zero.begin());
        return from_zero;
    }

  private:
    [[nodiscard]] std::uint32_t wrapped(std::uint32_t place) const { return place >= size_ ? place - size_ : place; }

    [[nodiscard]] std::int64_t skew_at(std::uint32_t place) const {
        const Node from = nodes_[place];
        const Node to = nodes_[wrapped(place + 1)];
        return (*costs_)(to, from) - (*costs_)(from, to);
    }

    /// After the nodes at these places have changed.
    void renumber(std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t place = begin; place < end; ++place) places_[nodes_[place]] = place;
        const std::int64_t old_sum = skews_[end];
        for (std::uint32_t place = std::max(begin, 1U) - 1; place < end; ++place)
            skews_[place + 1] = skews_[place] + skew_at(place);
        const std::int64_t change = skews_[end] - old_sum;
        for (std::size_t place = end + 1; place < skews_.size(); ++place) skews_[place] += change;
        skews_.back() = skews_[size_ - 1] + skew_at(size_ - 1);
    }

    const TourCosts* costs_;
    std::uint32_t size_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> places_;  // By node.
    std::vector<std::int64_t> skews_;    // Summed over the legs before each place.
};

}  // namespace osmroute
