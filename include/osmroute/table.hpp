#pragma once

#include <osmroute/route.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace osmroute {

enum class PairStatus : unsigned char { ok, no_route, no_road, bad_row };

/// The length and duration of the route between two points, exactly as `Map::route` gives them.
struct Measure {
    PairStatus status = PairStatus::no_route;
    double metres = 0;
    double seconds = 0;
};

struct Pair {
    Coordinate from;
    Coordinate to;
};

struct TableRequest {
    std::vector<Coordinate> sources{};
    std::vector<Coordinate> targets{};
    Options options{};
    /// Each is empty, or has one rule for each point.
    std::vector<PointRule> source_rules{};
    std::vector<PointRule> target_rules{};
};

class TableRows;

/// The routes from each of some points to each of others. A row is worked out when it is asked for, so memory follows
/// the number of points and not that of pairs. Any number of threads may ask at once.
class Table {
  public:
    explicit Table(std::shared_ptr<const TableRows> rows) : rows_(std::move(rows)) {}

    [[nodiscard]] std::size_t source_count() const;
    [[nodiscard]] std::size_t target_count() const;
    [[nodiscard]] Waypoint source(std::size_t index) const;
    [[nodiscard]] Waypoint target(std::size_t index) const;

    /// `out` has one element for each target.
    void row(std::size_t source, std::span<Measure> out) const;

  private:
    std::shared_ptr<const TableRows> rows_;
};

}  // namespace osmroute
