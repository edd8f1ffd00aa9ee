#pragma once

#include <osmroute/street.hpp>

#include <mutex>
#include <string_view>
#include <vector>

#include "graph/network.hpp"

namespace osmroute {

/// The value of `highway`, or `ferry`.
std::string_view road_class_of(Tags tags);

StreetRank rank_of(Tags tags);

/// Finds the edges to draw. A wide view shows main roads alone, so those get a tree of their own when first asked for.
class StreetFinder {
  public:
    explicit StreetFinder(const Network& network) : network_(network) {}

    /// In ascending order.
    [[nodiscard]] std::vector<EdgeId> edges_within(const Extent& box, StreetRank least) const;

  private:
    struct MainRoads {
        std::vector<EdgeId> edges;
        std::vector<StreetRank> ranks;
        BoxTree::Arrays tree;
    };

    const IdVector<TagSetId, StreetRank>& ranks() const;
    const MainRoads& main_roads() const;

    const Network& network_;
    mutable std::once_flag ranked_;
    mutable IdVector<TagSetId, StreetRank> ranks_;
    mutable std::once_flag indexed_;
    mutable MainRoads main_roads_;
};

}  // namespace osmroute
