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

    /// Draws on the grid, in which a cell keeps the lowest band. As a value of its own, it can stay in registers.
    class Pen {
      public:
        void plot(Point at, Band band) const { plot(x_of(at), y_of(at), band); }

        /// All but its first point.
        void plot_line(std::span<const Point> line, Band band) const {
            float x = x_of(line.front());
            float y = y_of(line.front());
            for (std::size_t i = 1; i < line.size(); ++i) {
                const float east = static_cast<float>(eastward(line[i - 1], line[i])) * per_unit_x_;
                const float north = static_cast<float>(line[i].lat - line[i - 1].lat) * per_unit_y_;
                const auto steps = static_cast<std::int32_t>(std::max(std::abs(east), std::abs(north))) + 1;
                const float share = 1 / static_cast<float>(steps);
                for (std::int32_t step = steps; step > 0; --step) {
                    const float part = static_cast<float>(step) * share;
                    plot(x + part * east, y + part * north, band);
                }
                x += east;
                y += north;
            }
        }

      private:
        friend class BandGrid;

        [[nodiscard]] float x_of(Point at) const {
            return static_cast<float>(eastward(centre_, at)) * per_unit_x_ + static_cast<float>(width_) / 2;
        }
        [[nodiscard]] float y_of(Point at) const {
            return static_cast<float>(at.lat - centre_.lat) * per_unit_y_ + static_cast<float>(height_) / 2;
        }

        void plot(float x, float y, Band band) const {
            const auto column = static_cast<std::uint32_t>(static_cast<std::int64_t>(x));
            const auto row = static_cast<std::uint32_t>(static_cast<std::int64_t>(y));
            if (column - 1 >= width_ - 2 || row - 1 >= height_ - 2) return;
            Band& cell = cells_[std::size_t{row} * width_ + column];
            cell = std::min(cell, band);
        }

        Point centre_;
        float per_unit_x_ = 0;
        float per_unit_y_ = 0;
        std::uint32_t width_ = 0;
        std::uint32_t height_ = 0;
        Band* cells_ = nullptr;
    };

    /// Good until the grid is spread.
    [[nodiscard]] Pen pen();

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

    std::uint32_t width_;
    std::uint32_t height_;
    std::vector<Band> cells_;  // The outermost stay empty, so that every ring closes.
};

}  // namespace osmroute
