#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

/// The asymmetric travelling salesman problem, on a table of costs.
namespace osmroute {

class TourCosts {
  public:
    /// More than any tour of real costs, and small enough to be added up.
    static constexpr std::int64_t kUnreachable = std::int64_t{1} << 48;

    explicit TourCosts(std::size_t size) : size_(size), cells_(size * size) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    std::int64_t operator()(std::size_t from, std::size_t to) const { return cells_[from * size_ + to]; }
    std::int64_t& operator()(std::size_t from, std::size_t to) { return cells_[from * size_ + to]; }

  private:
    std::size_t size_;
    std::vector<std::int64_t> cells_;
};

/// Every node once, starting with 0, to which the last leads back.
using Tour = std::vector<std::uint32_t>;

/// The best tour, by the dynamic programme of Held and Karp. Time and memory double with each node.
Tour exact_tour(const TourCosts& costs);

/// A good tour of at least 8 nodes, by iterated local search. The work and the result depend on the costs alone.
Tour searched_tour(TourCosts costs);

}  // namespace osmroute
