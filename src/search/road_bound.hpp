#pragma once

#include <osmroute/route.hpp>
#include <osmroute/search/bounds.hpp>

#include <array>
#include <cmath>
#include <cstdint>

#include "graph/turn_graph.hpp"

namespace osmroute {

/// The directions east and north at a point: the plane on which the three plane bounds measure. Projecting onto a
/// plane shortens every distance, so they stay consistent however far from the point the roads go.
struct TangentPlane {
    explicit TangentPlane(SpacePoint at) {
        const double lon = std::atan2(at.y, at.x);
        const double lat = std::atan2(at.z, std::hypot(at.x, at.y));
        east = {-std::sin(lon), std::cos(lon), 0};
        north = {-std::sin(lat) * std::cos(lon), -std::sin(lat) * std::sin(lon), std::cos(lat)};
    }

    std::array<double, 3> east{};
    std::array<double, 3> north{};
};

/// A consistent lower bound on the weight between any vertex and one anchor vertex.
template <bool OnPlane>
class RoadBound {
  public:
    RoadBound(const TurnGraph& graph, Metric metric, Heuristic heuristic, VertexId anchor)
        : vertices_(graph.vertices),
          anchor_(graph.vertices[anchor].position),
          // The margin is far above the rounding error of a distance, and far below anything that costs work.
          weight_per_centimetre_((Edge::kLeastShareOfChord - 1e-6) /
                                 (metric == Metric::fastest ? graph.summary.top_speed : 1)),
          heuristic_(heuristic),
          plane_(OnPlane ? anchor_ : SpacePoint{}) {}

    std::int64_t operator()(VertexId vertex) const {
        const SpacePoint& at = vertices_[vertex].position;
        return static_cast<std::int64_t>(weight_per_centimetre_ *
                                         distance(at.x - anchor_.x, at.y - anchor_.y, at.z - anchor_.z));
    }

  private:
    [[nodiscard]] double distance(double x, double y, double z) const {
        if constexpr (!OnPlane) return bounds::great_circle(x, y, z);
        const double east = x * plane_.east[0] + y * plane_.east[1];
        const double north = x * plane_.north[0] + y * plane_.north[1] + z * plane_.north[2];
        if (heuristic_ == Heuristic::euclidean) return bounds::euclidean(east, north);
        return heuristic_ == Heuristic::manhattan ? bounds::scaled_manhattan(east, north)
                                                  : bounds::diagonal(east, north);
    }

    IdSpan<VertexId, SearchVertex> vertices_;
    SpacePoint anchor_;
    double weight_per_centimetre_;
    Heuristic heuristic_;
    TangentPlane plane_;
};

}  // namespace osmroute
