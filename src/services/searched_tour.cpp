#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <span>
#include <tuple>
#include <utility>

#include "base/interruption.hpp"
#include "services/tour.hpp"
#include "services/tour_ring.hpp"

namespace osmroute {
namespace {

using Node = TourRing::Node;

constexpr std::size_t kNeighbours = 24;
/// Four times the kicks would shorten a tour of 200 nodes by about a quarter of a percent.
constexpr std::size_t kLeastKicks = 400;
constexpr std::size_t kKicksPerTenNodes = 25;
constexpr std::uint32_t kLongestKickedStretch = 16;
/// At first, a kick may leave the tour worse by this many hundredths of an average leg. That falls evenly to none.
constexpr std::int64_t kFirstTolerance = 50;

/// Goes to the nearest node each time. Where one-way roads allow no return, the nodes that reach most come first.
Tour greedy_tour(const TourCosts& costs) {
    std::vector<std::size_t> out_of_reach(costs.size());
    for (std::size_t from = 0; from < costs.size(); ++from) {
        for (std::size_t to = 0; to < costs.size(); ++to)
            out_of_reach[from] += costs(from, to) == TourCosts::kUnreachable ? 1 : 0;
    }
    Tour tour(costs.size());
    std::iota(tour.begin(), tour.end(), 0);
    for (auto next = tour.begin() + 1; next != tour.end(); ++next) {
        const auto rank = [&](Node node) { return std::pair(out_of_reach[node], costs(next[-1], node)); };
        std::iter_swap(next, std::ranges::min_element(next, tour.end(), {}, rank));
    }
    return tour;
}

std::int64_t average_leg(const TourCosts& costs, const Tour& tour) {
    std::int64_t sum = 0;
    for (std::size_t i = 1; i < tour.size(); ++i) sum += costs(tour[i - 1], tour[i]) % TourCosts::kUnreachable;
    return sum / std::ssize(tour);
}

/// Every tour leaves and enters each node once, so the least that this costs can be taken off. What remains tells
/// better which legs are worth trying: a remote node becomes somebody's neighbour.
void take_off_unavoidable(TourCosts& costs) {
    const auto reduce = [size = costs.size()](const auto& cell) {
        for (std::size_t node = 0; node < size; ++node) {
            cell(node, node) = 2 * TourCosts::kUnreachable;
            std::int64_t least = TourCosts::kUnreachable;
            for (std::size_t other = 0; other < size; ++other) least = std::min(least, cell(node, other));
            for (std::size_t other = 0; other < size; ++other) cell(node, other) -= least;
        }
    };
    reduce([&](std::size_t from, std::size_t to) -> std::int64_t& { return costs(from, to); });
    reduce([&](std::size_t to, std::size_t from) -> std::int64_t& { return costs(from, to); });
}

class TourSearch {
  public:
    TourSearch(const TourCosts& costs, Tour start)
        : costs_(costs),
          ring_(costs, std::move(start)),
          width_(std::min(kNeighbours, costs.size() - 1)),
          is_waiting_(costs.size()) {
        std::vector<Neighbour> all;
        for (Node from = 0; from < costs.size(); ++from) {
            all.clear();
            for (Node to = 0; to < costs.size(); ++to) {
                if (to != from) all.push_back({costs(from, to), to});
            }
            const auto end = all.begin() + static_cast<std::ptrdiff_t>(width_);
            std::nth_element(all.begin(), end, all.end());
            std::sort(all.begin(), end);
            neighbours_.insert(neighbours_.end(), all.begin(), end);
            wake({from});
        }
    }

    Tour run(std::int64_t first_tolerance) {
        descend();
        TourRing kept = ring_;
        TourRing best = ring_;
        std::int64_t kept_gain = gain_;
        std::int64_t best_gain = gain_;
        const auto kicks = static_cast<std::int64_t>(std::max(kLeastKicks, kKicksPerTenNodes * costs_.size() / 10));
        for (std::int64_t left = kicks; left > 0; --left) {
            Interruptible::check();
            kick();
            descend();
            if (gain_ > best_gain) std::tie(best, best_gain) = std::tie(ring_, gain_);
            if (gain_ + first_tolerance * left / kicks >= kept_gain) {
                std::tie(kept, kept_gain) = std::tie(ring_, gain_);
            } else {
                std::tie(ring_, gain_) = std::tie(kept, kept_gain);
            }
        }
        return best.tour();
    }

  private:
    struct Neighbour {
        std::int64_t cost;
        Node node;

        bool operator<(const Neighbour& other) const { return std::tie(cost, node) < std::tie(other.cost, other.node); }
    };

    [[nodiscard]] std::span<const Neighbour> neighbours(Node node) const {
        return {&neighbours_[node * width_], width_};
    }

    void wake(std::initializer_list<Node> nodes) {
        for (const Node node : nodes) {
            if (std::exchange(is_waiting_[node], 1) == 0) waiting_.push_back(node);
        }
    }

    /// Makes moves that gain, looking only where the tour has changed.
    void descend() {
        while (!waiting_.empty()) {
            const Node node = waiting_.back();
            waiting_.pop_back();
            is_waiting_[node] = 0;
            improve(node);
        }
    }

    /// Looks for a move that starts by giving `a` a nearer successor.
    void improve(Node a) {
        const Node after_a = ring_.after(a);
        for (const Neighbour& nearer : neighbours(a)) {
            const std::int64_t gain = costs_(a, after_a) - nearer.cost;
            if (gain <= 0 || try_swap(a, nearer.node, gain) || try_reversal(a, nearer.node, gain)) return;
        }
    }

    /// The one 3-opt move that reverses nothing: a [a' .. b] [b' .. c] c' becomes a [b' .. c] [a' .. b] c'.
    bool try_swap(Node a, Node after_b, std::int64_t gain) {
        const Node after_a = ring_.after(a);
        const Node b = ring_.before(after_b);
        gain += costs_(b, after_b);
        for (const auto& [cost, after_c] : neighbours(b)) {
            if (cost >= gain) break;
            if (ring_.steps(after_a, after_c) <= ring_.steps(after_a, after_b)) continue;
            const Node c = ring_.before(after_c);
            const std::int64_t total = gain - cost + costs_(c, after_c) - costs_(c, after_a);
            if (total <= 0) continue;
            swap_stretches(after_a, after_b, after_c);
            return true;
        }
        return false;
    }

    /// 2-opt, with the true cost of driving the stretch backwards: a [a' .. b] b' becomes a [b .. a'] b'.
    bool try_reversal(Node a, Node b, std::int64_t gain) {
        const Node after_a = ring_.after(a);
        const Node after_b = ring_.after(b);
        gain += costs_(b, after_b) - costs_(after_a, after_b) - ring_.skew(after_a, b);
        if (gain <= 0) return false;
        gain_ += gain;
        ring_.reverse(after_a, b);
        wake({a, after_a, b, after_b});
        return true;
    }

    /// The nodes are in the order of the ring.
    void swap_stretches(Node after_a, Node after_b, Node after_c) {
        const Node a = ring_.before(after_a);
        const Node b = ring_.before(after_b);
        const Node c = ring_.before(after_c);
        gain_ += costs_(a, after_a) + costs_(b, after_b) + costs_(c, after_c) - costs_(a, after_b) -
                 costs_(b, after_c) - costs_(c, after_a);
        ring_.swap_stretches(after_a, after_b, after_c);
        wake({a, b, c});
    }

    /// A double bridge, which no single move undoes: three stretches in a row change from B C D to D C B.
    void kick() {
        const auto size = static_cast<std::uint32_t>(costs_.size());
        const std::uint32_t longest = std::min(kLongestKickedStretch, (size - 1) / 3);
        std::array<Node, 4> cuts{static_cast<Node>(dice_() % size)};
        for (std::size_t i = 1; i < cuts.size(); ++i)
            cuts[i] = ring_.after(cuts[i - 1], 1 + static_cast<std::uint32_t>(dice_() % longest));
        swap_stretches(cuts[0], cuts[1], cuts[3]);
        swap_stretches(cuts[1], cuts[2], cuts[0]);
    }

    const TourCosts& costs_;
    TourRing ring_;
    std::int64_t gain_ = 0;  // Over the first tour.
    std::size_t width_;
    std::vector<Neighbour> neighbours_;  // That many for each node, nearest first.
    std::vector<Node> waiting_;
    std::vector<std::uint8_t> is_waiting_;
    std::minstd_rand dice_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): equal input must give equal output.
};

}  // namespace

Tour searched_tour(TourCosts costs) {
    Tour start = greedy_tour(costs);
    const std::int64_t tolerance = average_leg(costs, start) * kFirstTolerance / 100;
    take_off_unavoidable(costs);
    return TourSearch(costs, std::move(start)).run(tolerance);
}

}  // namespace osmroute
