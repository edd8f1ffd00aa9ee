#include "geo/band_grid.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

namespace osmroute {

BandGrid::BandGrid(const Extent& extent, double cells, double least_cell_metres, double margin_metres) {
    const double lon_span = extent.east - extent.west + (extent.west > extent.east ? 360 : 0);
    centre_ = to_point({(extent.south + extent.north) / 2, std::remainder(extent.west + lon_span / 2, 360)});
    const double lon_scale = std::max(std::cos(centre_.coordinate().lat * kRadiansPerDegree), 0.02);
    const double wide = lon_span * lon_scale * kMetresPerDegree;
    const double tall = (extent.north - extent.south) * kMetresPerDegree;
    const double size = std::max(std::max(wide, tall) / cells, least_cell_metres);
    const double units = size / kMetresPerDegree * Point::kPerDegree;
    cell_ = {static_cast<std::int32_t>(units), static_cast<std::int32_t>(units / lon_scale)};
    // The antimeridian runs through the middle of a column, where polygons are cut.
    const std::int64_t antimeridian = centre_.lon < 0 ? -Point::kHalfCircle : Point::kHalfCircle;
    centre_.lon = static_cast<std::int32_t>(antimeridian - (antimeridian - centre_.lon) / cell_.lon * cell_.lon);
    const auto half = [&](double metres) {
        return static_cast<std::uint32_t>((metres / 2 + margin_metres) / size) + 4;
    };
    width_ = 2 * half(wide) + 1;
    height_ = 2 * half(tall) + 1;
    cells_.assign(std::size_t{width_} * height_, kEmpty);
}

Extent BandGrid::extent() const {
    const Coordinate centre = centre_.coordinate();
    const double half_lon = std::min(width_ / 2.0 * cell_.lon / Point::kPerDegree, 179.99);
    const double half_lat = height_ / 2.0 * cell_.lat / Point::kPerDegree;
    return {centre.lat - half_lat, std::remainder(centre.lon - half_lon, 360), centre.lat + half_lat,
            std::remainder(centre.lon + half_lon, 360)};
}

std::int64_t BandGrid::antimeridian_column() const {
    return ((centre_.lon < 0 ? -Point::kHalfCircle : Point::kHalfCircle) - centre_.lon) / cell_.lon + width_ / 2;
}

BandGrid::Pen BandGrid::pen() {
    Pen pen;
    pen.centre_ = centre_;
    pen.per_unit_x_ = static_cast<float>(1.0 / cell_.lon);
    pen.per_unit_y_ = static_cast<float>(1.0 / cell_.lat);
    pen.width_ = width_;
    pen.height_ = height_;
    pen.cells_ = cells_.data();
    return pen;
}

void BandGrid::plot_around(Point at, Band band) {
    for (const std::int32_t north : {-cell_.lat / 2, cell_.lat / 2}) {
        for (const std::int64_t east : {-cell_.lon / 2, cell_.lon / 2})
            pen().plot({at.lat + north, wrapped(at.lon + east)}, band);
    }
}

void BandGrid::spread(double metres) {
    std::vector<Band> next = cells_;
    const std::size_t width = width_;
    const auto steps = std::lround(metres / cell_metres());
    for (long step = 0; step < steps; ++step) {
        // Taking the corners every other step grows an octagon, which is near enough a circle.
        const std::size_t corner = step % 2 == 0 ? 0 : 1;
        for (std::size_t y = 1; y + 1 < height_; ++y) {
            const Band* __restrict const row = cells_.data() + y * width;
            Band* __restrict const out = next.data() + y * width;
            for (std::size_t x = 1; x + 1 < width; ++x) {
                const auto least_of = [](Band a, Band b, Band c) { return std::min(a, std::min(b, c)); };
                const auto across = [&](const Band* line) {
                    return least_of(line[x - corner], line[x], line[x + corner]);
                };
                const Band around =
                    least_of(across(row - width), across(row + width), std::min(row[x - 1], row[x + 1]));
                out[x] = row[x] == kEmpty ? around : row[x];
            }
        }
        cells_.swap(next);
    }
}

/// Marching squares. A ring crosses the line between an inside and an outside cell, and the further out the higher
/// its band, so that rings never touch. Inside cells that meet at a corner are joined.
class BandGrid::Tracer {
  public:
    Tracer(const BandGrid& grid, Band band, std::size_t count)
        : grid_(grid), band_(band), parts_(static_cast<std::int64_t>(count) + 1) {}

    std::vector<Polygon> trace(std::span<const std::uint32_t> changes) && {
        std::size_t owner = 0;
        for (const std::uint32_t cell : changes) {
            const bool enters = is_inside(cell);
            if (enters == is_inside(cell - 1)) continue;
            // Each ring is first met at its lowest row, from the west: an outer ring on entering, a hole on leaving.
            if (const auto known = owners_.find(cell); known != owners_.end()) {
                owner = known->second;
                continue;
            }
            if (enters) owner = polygons_.size();
            if (enters) polygons_.emplace_back();
            polygons_[owner].push_back(follow(enters ? cell : cell - 1, enters ? kWest : kEast, owner));
        }
        return std::move(polygons_);
    }

  private:
    static constexpr std::size_t kEast = 0;
    static constexpr std::size_t kWest = 2;
    static constexpr std::array<int, 4> kX{1, 0, -1, 0};
    static constexpr std::array<int, 4> kY{0, 1, 0, -1};

    using Vertex = std::array<std::int64_t, 2>;

    [[nodiscard]] bool is_inside(std::uint32_t cell) const { return grid_.cells_[cell] <= band_; }

    /// Keeps the inside on its left. `side` is the direction from the inside cell to the outside one.
    Ring follow(std::uint32_t start, std::size_t start_side, std::size_t owner) {
        const auto step = [&](std::size_t side) {
            return static_cast<std::uint32_t>(kX[side] + kY[side] * static_cast<int>(grid_.width_));
        };
        vertices_.clear();
        std::uint32_t cell = start;
        std::size_t side = start_side;
        do {
            if (side % 2 == 0) owners_.emplace(side == kWest ? cell : cell + 1, owner);
            // Both halves of a polygon that the antimeridian cuts go right up to it.
            const std::int64_t column = cell % grid_.width_;
            vertices_.push_back({column * parts_ + kX[side] * (column + kX[side] == antimeridian_ ? parts_ : band_ + 1),
                                 cell / grid_.width_ * parts_ + kY[side] * (band_ + 1)});
            const std::size_t ahead = (side + 1) % 4;
            if (is_inside(cell + step(ahead) + step(side))) {
                cell += step(ahead) + step(side);
                side = (side + 3) % 4;
            } else if (is_inside(cell + step(ahead))) {
                cell += step(ahead);
            } else {
                side = ahead;
            }
        } while (cell != start || side != start_side);

        Ring ring;
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            const Vertex& before = vertices_[(i == 0 ? vertices_.size() : i) - 1];
            const Vertex& at = vertices_[i];
            const Vertex& after = vertices_[i + 1 == vertices_.size() ? 0 : i + 1];
            if ((at[0] - before[0]) * (after[1] - at[1]) == (at[1] - before[1]) * (after[0] - at[0])) continue;
            ring.push_back(coordinate_of(at));
            if (at[0] == antimeridian_ * parts_) ring.back().lon = start % grid_.width_ < antimeridian_ ? 180 : -180;
        }
        ring.push_back(ring.front());
        return ring;
    }

    [[nodiscard]] Coordinate coordinate_of(const Vertex& vertex) const {
        const std::int64_t east = (vertex[0] - grid_.width_ / 2 * parts_) * grid_.cell_.lon / parts_;
        const std::int64_t north = (vertex[1] - grid_.height_ / 2 * parts_) * grid_.cell_.lat / parts_;
        const std::int64_t lat = std::clamp(grid_.centre_.lat + north, -Point::kHalfCircle / 2, Point::kHalfCircle / 2);
        return Point{static_cast<std::int32_t>(lat), wrapped(grid_.centre_.lon + east)}.coordinate();
    }

    const BandGrid& grid_;
    Band band_;
    std::int64_t parts_;  // Vertices are counted in this many parts of a cell.
    std::int64_t antimeridian_ = grid_.antimeridian_column();
    std::vector<Vertex> vertices_;
    std::unordered_map<std::uint32_t, std::size_t> owners_;  // The polygon whose ring passes west of a cell.
    std::vector<Polygon> polygons_;
};

std::vector<std::vector<Polygon>> BandGrid::trace(std::size_t count) {
    const std::int64_t antimeridian = antimeridian_column();
    for (std::size_t y = 0; y < height_ && antimeridian >= 0 && antimeridian < width_; ++y) {
        cells_[y * width_ + static_cast<std::size_t>(antimeridian)] = kEmpty;
    }
    std::vector<std::uint32_t> changes;
    constexpr std::size_t kStride = 8;
    for (std::uint32_t cell = 1; cell < cells_.size(); ++cell) {
        while (cell + kStride < cells_.size() && std::memcmp(&cells_[cell], &cells_[cell - 1], kStride) == 0)
            cell += kStride;
        if (cells_[cell] != cells_[cell - 1]) changes.push_back(cell);
    }
    std::vector<std::vector<Polygon>> bands;
    for (std::size_t band = 0; band < count; ++band)
        bands.push_back(Tracer(*this, static_cast<Band>(band), count).trace(changes));
    return bands;
}

}  // namespace osmroute
