#pragma once

#include <boost/container/small_vector.hpp>
#include <osmroute/search/detail/zeroed_array.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "services/engine.hpp"

namespace osmroute {

/// The stretch of an edge that one way of travelling it covers, with the time or distance at its ends. Places are in
/// centimetres along the drawn direction, and values in hundredths.
struct Cover {
    double from;
    double to;
    double value_at_from;
    double value_at_to;

    [[nodiscard]] double value_at(double along) const {
        return value_at_from + (to > from ? (value_at_to - value_at_from) * (along - from) / (to - from) : 0);
    }
};

using Covers = boost::container::small_vector<Cover, 4>;

/// The part of an edge's line where a cover is within a limit; no points if it is nowhere.
struct CutLine {
    std::vector<Point> line;
    Cover cover;
};

CutLine cut_to_limit(std::span<const Point> line, Cover cover, double limit);

/// How long or far it is from a point, or to it, along the best routes, up to a limit.
class Reach {
  public:
    struct Request {
        Snap snap;
        bool is_backward;
        bool by_length;
        std::uint32_t limit;
    };

    Reach(const Engine& engine, const Request& request);

    /// Holds nearly all that was reached: a short edge may stick out.
    [[nodiscard]] Extent extent() const { return extent_.extent(); }

    /// They may run past the limit.
    [[nodiscard]] Covers covers(EdgeId edge) const;

    /// The least values at the edge's two ends, or `kBeyond`: quicker than `covers`.
    static constexpr std::uint32_t kBeyond = ~std::uint32_t{0};
    [[nodiscard]] std::array<std::uint32_t, 2> at_ends(EdgeId edge) const {
        std::array<std::uint32_t, 2> least{kBeyond, kBeyond};
        for (const Direction direction : kDirections) {
            for (const VertexId vertex : graph_.vertices_of(directed(edge, direction))) {
                const Values values = values_[raw(vertex)];
                least[raw(direction)] = std::min(least[raw(direction)], ~values.at_start);
                least[1 - raw(direction)] = std::min(least[1 - raw(direction)], ~values.at_end);
            }
        }
        return least;
    }

    [[nodiscard]] bool is_cut(EdgeId edge) const {
        return graph_.closures != nullptr && graph_.closures->enters_area(edge);
    }

    /// Whether the point's own places are on the edge.
    [[nodiscard]] bool starts_on(EdgeId edge) const {
        return std::ranges::any_of(first_covers_, [&](const auto& first) { return first.first == edge; });
    }

  private:
    class Explorer;

    /// Inverted, so that zeros stand for not reached.
    struct Values {
        std::uint32_t at_start;
        std::uint32_t at_end;
    };

    [[nodiscard]] Cover short_of_closed_areas(EdgeId edge, const Cover& cover) const;
    [[nodiscard]] Cover cover_of(VertexId vertex) const;

    const TurnGraph& graph_;
    detail::ZeroedArray<Values> values_;
    std::vector<std::pair<EdgeId, Cover>> first_covers_;
    ExtentFinder extent_;
};

}  // namespace osmroute
