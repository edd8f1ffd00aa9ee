#pragma once

#include <osmroute/map.hpp>

#include <span>
#include <string>
#include <string_view>

#include "geo/point.hpp"

namespace osmroute {

/// A picture of part of the map, with its streets, onto which lines and marks are drawn.
class SvgCanvas {
  public:
    /// Shows at least `subject`.
    SvgCanvas(const Map& map, const Extent& subject);

    /// Adds a line to path data, for `draw`.
    void trace(std::span<const Coordinate> line, std::string& path) const;
    /// `style` is the attributes of the path.
    void draw(std::string_view path, std::string_view style);
    void mark(Coordinate at, std::string_view label, std::string_view colour);
    void add_to_legend(std::string_view text, std::string_view colour);

    [[nodiscard]] std::string finish(std::string_view title) const;

  private:
    struct Pixel {
        double x;
        double y;
    };

    [[nodiscard]] Pixel project(Coordinate at) const;
    void draw_streets(std::span<const Street> streets);

    Coordinate centre_;
    double pixels_per_lat_ = 0;
    double pixels_per_lon_ = 0;
    double height_ = 0;
    std::string body_;
    std::string legend_;
    double legend_end_ = 16;
};

}  // namespace osmroute
