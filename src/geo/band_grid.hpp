#pragma once

#include <osmroute/isochrone.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "geo/point.hpp"

namespace osmroute {

/// A raster of bands, such as "within 5 minutes" (0) and "within 10" (1), from which polygons are traced.
class BandGrid {
  public:
    using Band = std::uint8_t;
    static constexpr Band kEmpty = 255;

    /// About `cells` cells along the longer side of the extent, with `margin_metres` more all round.
    BandGrid(const Extent& extent, double cells, double least_cell_metres, double margin_metres);

    [[nodiscard]] double cell_metres() const { return cell_.lat * kMetresPerDegree / Point::kPerDegree; }
    [[nodiscard]] Extent extent() const;

    /// A cell keeps the lowest band that is plotted in it.
    void plot(Point at, Band band) {
        const auto x =
            static_cast<std::uint32_t>(static_cast<std::int64_t>((eastward(centre_, at) * per_unit_x_) + centre_x_));
        const auto y =
            static_cast<std::uint32_t>(static_cast<std::int64_t>(((at.lat - centre_.lat) * per_unit_y_) + centre_y_));
        if (x - 1 >= width_ - 2 || y - 1 >= height_ - 2) return;
        Band& cell = cells_[std::size_t{y} * width_ + x];
        cell = std::min(cell, band);
    }

    /// Plots the four cells whose middles surround the point, so that the band's polygon surely holds it.
    void plot_around(Point at, Band band);

    /// Each empty cell within that distance of a plotted one takes the band of the nearest.
    void spread(double metres);

    /// For each band below `count`, the polygons around the cells of that band or lower. They are valid, do not touch
    /// each other, and lie inside those of the next band. They are cut at the antimeridian.
    [[nodiscard]] std::vector<std::vector<Polygon>> trace(std::size_t count);

  private:
    class Tracer;

    /// It may lie outside the grid.
    [[nodiscard]] std::int64_t antimeridian_column() const;

    Point centre_;  // In the middle of a cell.
    Point cell_;    // Its size.
    double per_unit_x_;
    double per_unit_y_;
    double centre_x_;
    double centre_y_;
    std::uint32_t width_;
    std::uint32_t height_;
    std::vector<Band> cells_;  // The outermost stay empty, so that every ring closes.
};

}  // namespace osmroute
