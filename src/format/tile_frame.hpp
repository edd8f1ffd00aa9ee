#pragma once

#include <osmroute/coordinate.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace osmroute {

/// From a tile's top left corner, in units of which its side has `TileFrame::kSide`.
struct TilePoint {
    std::int32_t x = 0;
    std::int32_t y = 0;

    bool operator==(const TilePoint&) const = default;
};

using TileLine = std::vector<TilePoint>;

/// One square of the Web Mercator grid, with a margin so that wide strokes meet across its sides.
class TileFrame {
  public:
    static constexpr std::int32_t kSide = 4096;
    static constexpr std::int32_t kMargin = 192;

    TileFrame(unsigned z, unsigned x, unsigned y);

    /// With the margin.
    [[nodiscard]] Extent extent() const;

    /// Adds the parts of a line that are within the margin, without the points that would not show.
    void add_visible_parts(std::span<const Coordinate> line, std::vector<TileLine>& parts) const;

  private:
    double world_;  // The length of the equator.
    double left_;
    double top_;
};

}  // namespace osmroute
