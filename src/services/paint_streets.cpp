#include "services/paint_streets.hpp"

#include <algorithm>

namespace osmroute {
namespace {

/// Works on a few hundred edges at a time, sorting them into lists, as branches between their kinds would be
/// mispredicted.
class Painter {
  public:
    Painter(const TurnGraph& graph, const Reach& reach, std::span<const std::uint32_t> limits, bool ignores_islands,
            BandGrid& grid)
        : graph_(graph),
          network_(graph.network),
          reach_(reach),
          limits_(limits),
          grid_(grid),
          step_(100 * grid.cell_metres()) {
        for (std::size_t bits = 0; bits < shows_unreached_.size(); ++bits) {
            const auto flags = std::bit_cast<EdgeFlags>(static_cast<std::uint8_t>(bits));
            // The others would only riddle the area with holes.
            shows_unreached_[bits] =
                flags.is_open && !flags.is_out_of_reach && (!ignores_islands || flags.in_large_network);
        }
    }

    void add(EdgeId edge) {
        edges_[edge_count_] = edge;
        edge_count_ += static_cast<std::size_t>(graph_.edge_flags[edge].may_be_open);
        if (edge_count_ == kChunk) flush();
    }

    [[gnu::flatten, gnu::noinline]] void flush() {
        struct Line {
            EdgeId edge;
            BandGrid::Band band;
        };
        std::array<Line, kChunk> lines;
        std::size_t line_count = 0;
        const auto longest_short = static_cast<std::uint32_t>(2 * step_);
        const BandGrid::Band beyond = band_of(Reach::kBeyond);
        const BandGrid::Pen pen = grid_.pen();
        for (const EdgeId id : std::span(edges_.data(), std::exchange(edge_count_, 0))) {
            const Edge& edge = network_.edges[id];
            const Reach::Ends ends = reach_.at_ends(id);
            const BandGrid::Band from = band_of(ends.from);
            const BandGrid::Band to = band_of(ends.to);
            const BandGrid::Band lowest = std::min(from, to);
            const bool is_long = edge.length.count > longest_short;
            // An edge that is covered only in part is not told by its ends.
            if ((is_long & (band_of(ends.whole) != lowest)) || reach_.is_cut(id)) {
                paint_in_parts(id);
                continue;
            }
            const bool shows =
                (lowest != beyond) | shows_unreached_[std::bit_cast<std::uint8_t>(graph_.edge_flags[id])];
            const auto unless_hidden = static_cast<BandGrid::Band>(static_cast<int>(shows) - 1);
            pen.plot(network_.junctions[edge.from].at, from | unless_hidden);
            pen.plot(network_.junctions[edge.to].at, to | unless_hidden);
            lines[line_count] = {id, lowest};
            line_count += static_cast<std::size_t>(is_long & shows);
            prefetch(network_.shapes.data() + edge.shape_offset);
        }
        for (const Line& line : std::span(lines.data(), line_count))
            pen.plot_line(network_.points(line.edge, buffer_), line.band);
    }

    [[gnu::noinline]] void paint_in_parts(EdgeId id) {
        const Covers covers = reach_.covers(id);
        const BandGrid::Pen pen = grid_.pen();
        const auto plot = [&](Point at, double along) {
            along = std::min<double>(along, network_.edges[id].length.count);
            double least = Reach::kBeyond;
            for (const Cover& cover : covers) {
                if (along >= cover.from && along <= cover.to) least = std::min(least, cover.value_at(along));
            }
            pen.plot(at, band_of(least));
        };
        const std::span<const Point> line = network_.points(id, buffer_);
        double along = 0;
        plot(line.front(), 0);
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double length = 100 * metres_between(line[i - 1], line[i]);
            for (double part = step_; part < length; part += step_)
                plot(interpolated(line[i - 1], line[i], part / length), along + part);
            plot(line[i], along += length);
        }
    }

  private:
    static constexpr std::size_t kChunk = 512;

    [[nodiscard]] BandGrid::Band band_of(auto value) const {
        unsigned band = value > limits_.front() ? 1 : 0;
        for (const std::uint32_t limit : limits_.subspan(1)) band += value > limit ? 1 : 0;
        return static_cast<BandGrid::Band>(band);
    }

    const TurnGraph& graph_;
    const Network& network_;
    const Reach& reach_;
    std::span<const std::uint32_t> limits_;
    BandGrid& grid_;
    double step_;                              // A cell, in centimetres.
    std::array<bool, 256> shows_unreached_{};  // By the bits of an edge's flags.
    std::array<EdgeId, kChunk> edges_{};
    std::size_t edge_count_ = 0;
    ShapeBuffer<Point> buffer_;
};

}  // namespace

void paint_streets(const TurnGraph& graph, const Reach& reach, std::span<const std::uint32_t> limits,
                   bool ignores_islands, BandGrid& grid) {
    Painter painter(graph, reach, limits, ignores_islands, grid);
    graph.network.tree().search_extent(grid.extent(),
                                       [&](std::size_t item) { painter.add(static_cast<EdgeId>(item)); });
    painter.flush();
    for (const EdgeId edge : reach.first_edges()) painter.paint_in_parts(edge);
}

}  // namespace osmroute
