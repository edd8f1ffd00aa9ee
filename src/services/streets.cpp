#include "services/streets.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace osmroute {
namespace {

/// What two edges must share to be drawn as one line.
struct Look {
    StreetRank rank = StreetRank::path;
    std::string_view road_class{};
    std::string_view name{};
    std::string_view ref{};
    Street::Level level = Street::Level::ground;
    std::optional<Direction> one_way{};

    bool operator==(const Look&) const = default;
};

bool is_set(std::string_view value) { return !value.empty() && value != "no"; }

std::optional<Direction> one_way_of(Tags tags) {
    const std::string_view oneway = tags["oneway"];
    if (oneway == "-1") return Direction::backward;
    const bool is_implied = oneway.empty() && (tags["junction"] == "roundabout" || tags["highway"] == "motorway");
    return is_implied || oneway == "yes" || oneway == "1" || oneway == "true" ? std::optional(Direction::forward)
                                                                              : std::nullopt;
}

Look look_of(const Network& network, EdgeId edge, bool with_details) {
    const Tags tags = network.tags(edge);
    Look look{rank_of(tags), road_class_of(tags)};
    if (!with_details) return look;
    look.name = network.names(edge)["name"];
    look.ref = network.names(edge)["ref"];
    if (is_set(tags["bridge"])) look.level = Street::Level::bridge;
    if (is_set(tags["tunnel"])) look.level = Street::Level::tunnel;
    look.one_way = one_way_of(tags);
    return look;
}

/// Chains edges that look alike into long lines, along which a name fits.
class Joiner {
  public:
    /// `edges` is in ascending order.
    Joiner(const Network& network, std::vector<EdgeId> edges, bool with_details)
        : network_(network), edges_(std::move(edges)), is_taken_(edges_.size()), with_details_(with_details) {}

    std::vector<Street> streets() {
        std::vector<Street> streets;
        std::vector<DirectedEdge> chain;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (is_taken_[i]) continue;
            is_taken_[i] = true;
            const Look look = look_of(network_, edges_[i], with_details_);
            // Grow it against the traffic, turn it round, and grow it with the traffic.
            chain.assign(1, reversed(directed(edges_[i], look.one_way.value_or(Direction::forward))));
            extend(chain, look, false);
            std::ranges::reverse(chain);
            std::ranges::transform(chain, chain.begin(), reversed);
            extend(chain, look, true);
            streets.push_back({line_along(chain), look.rank, std::string(look.road_class), std::string(look.name),
                               std::string(look.ref), look.level, look.one_way.has_value()});
        }
        return streets;
    }

  private:
    /// Of the last edge that is not above it, or the first. The standard search mispredicts a branch at each step.
    [[nodiscard]] std::size_t place_of(EdgeId edge) const {
        std::size_t place = 0;
        for (std::size_t size = edges_.size(); size > 1; size -= size / 2)
            place += size / 2 * static_cast<std::size_t>(edges_[place + size / 2] <= edge);
        return place;
    }

    /// Follows the straightest edge at each junction.
    void extend(std::vector<DirectedEdge>& chain, const Look& look, bool with_traffic) {
        constexpr double kSharpestTurn = 100;
        while (true) {
            const DirectedEdge last = chain.back();
            std::optional<std::size_t> best;
            double least_turn = kSharpestTurn;
            for (const DirectedEdge onward : network_.leaving(network_.head(last))) {
                if (onward == reversed(last)) continue;
                const std::size_t place = place_of(edge_of(onward));
                if (edges_[place] != edge_of(onward) || is_taken_[place]) continue;
                const double turn = std::abs(network_.turn_degrees(last, onward));
                if (turn >= least_turn) continue;
                if (!continues(look, with_traffic ? onward : reversed(onward), edge_of(last))) continue;
                if (!best) chain.emplace_back();
                chain.back() = onward;
                best = place;
                least_turn = turn;
            }
            if (!best) return;
            is_taken_[*best] = true;
        }
    }

    [[nodiscard]] bool continues(Look look, DirectedEdge edge, EdgeId neighbour) const {
        if (network_.edges[edge_of(edge)].way == network_.edges[neighbour].way && !look.one_way) return true;
        if (look.one_way) look.one_way = direction_of(edge);
        return look == look_of(network_, edge_of(edge), with_details_);
    }

    [[nodiscard]] std::vector<Coordinate> line_along(std::span<const DirectedEdge> chain) {
        std::vector<Coordinate> line;
        line.reserve(4 * chain.size() + 4);
        for (const DirectedEdge edge : chain) {
            const std::span<Point> points = network_.points(edge_of(edge), buffer_);
            if (direction_of(edge) == Direction::backward) std::ranges::reverse(points);
            for (const Point point : points.subspan(line.empty() ? 0 : 1)) line.push_back(point.coordinate());
        }
        return line;
    }

    const Network& network_;
    std::vector<EdgeId> edges_;
    std::vector<bool> is_taken_;
    bool with_details_;
    ShapeBuffer<Point> buffer_;
};

}  // namespace

std::vector<Coordinate> coordinates_of(std::span<const Point> points) {
    std::vector<Coordinate> coordinates(points.size());
    std::ranges::transform(points, coordinates.begin(), [](Point point) { return point.coordinate(); });
    return coordinates;
}

std::vector<Coordinate> line_of(const Network& network, DirectedEdge edge) {
    ShapeBuffer<Point> buffer;
    const std::span<Point> points = network.points(edge_of(edge), buffer);
    if (direction_of(edge) == Direction::backward) std::ranges::reverse(points);
    return coordinates_of(points);
}

std::vector<Street> streets_within(const Network& network, const StreetFinder& finder, const Extent& box,
                                   const StreetFilter& filter) {
    return Joiner(network, finder.edges_within(box, filter.least_rank), filter.with_details).streets();
}

}  // namespace osmroute
