#pragma once

#include <boost/container/small_vector.hpp>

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

    static constexpr std::uint32_t kBeyond = Wavefront::kNoValue;

    /// The least values at an edge's two ends, and by which all of it is travelled. Any above the limit may stand for
    /// one that is not reached.
    struct Ends {
        std::int64_t from;
        std::int64_t to;
        std::int64_t whole;
    };

    /// Quicker than `covers`.
    [[nodiscard]] Ends at_ends(EdgeId edge) const {
        const auto at_both_ends = [&](Direction direction) {
            const IdRange<VertexId> vertices = graph_.vertices_of(directed(edge, direction));
            // With no branch on whether the edge is a one-way: a direction that has no vertex reads another's.
            const VertexId first = std::min(vertices.front(), last_vertex_);
            std::uint32_t near = wave_->value_at(first) | -static_cast<std::uint32_t>(vertices.empty());
            if (vertices.size() > 1) [[unlikely]] {
                for (const VertexId vertex : vertices) near = std::min(near, wave_->value_at(vertex));
            }
            return std::array<std::int64_t, 2>{near, near + whole_of(first)};
        };
        const auto [near, far] = at_both_ends(Direction::forward);
        const auto [near_back, far_back] = at_both_ends(Direction::backward);
        Ends ends{std::min(near, far_back), std::min(far, near_back), std::min(far, far_back)};
        if (request_.is_backward) std::swap(ends.from, ends.to);
        return ends;
    }

    [[nodiscard]] bool is_cut(EdgeId edge) const {
        return graph_.closures != nullptr && graph_.closures->enters_area(edge);
    }

    /// The edges of the point's own places.
    [[nodiscard]] std::vector<EdgeId> first_edges() const;

  private:
    class Explorer;

    [[nodiscard]] std::int64_t whole_of(VertexId vertex) const {
        return request_.by_length ? graph_.length(vertex).count : graph_.traverses[vertex].duration.count;
    }
    [[nodiscard]] Cover short_of_closed_areas(EdgeId edge, const Cover& cover) const;
    [[nodiscard]] Cover cover_of(VertexId vertex) const;

    const TurnGraph& graph_;
    Request request_;
    VertexId last_vertex_;
    /// A vertex's value is that where the search enters its edge: at its start, or at its end when it goes backward.
    Pool<Wavefront>::Lease wave_;
    std::vector<std::pair<EdgeId, Cover>> first_covers_;
    ExtentFinder extent_;
};

}  // namespace osmroute
