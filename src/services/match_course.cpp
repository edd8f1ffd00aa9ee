#include "services/match_course.hpp"

#include <algorithm>
#include <cmath>

namespace osmroute {

Course::Course(const TurnGraph& graph, std::span<const Drive::Run> runs) : graph_(graph), runs_(runs) {
    ShapeBuffer<Point> buffer;
    segments_.reserve(3 * runs.size());
    for (std::uint32_t run = 0; run < runs.size(); ++run) {
        const DirectedEdge edge = graph.edges[runs[run].vertex];
        const std::span<Point> line = graph.network.points(edge_of(edge), buffer);
        const bool is_forward = direction_of(edge) == Direction::forward;
        if (!is_forward) std::ranges::reverse(line);
        const double start = run_starts_.back();
        const double end = run_starts_.emplace_back(start + (runs[run].to - runs[run].from).value());
        const auto count = static_cast<std::uint32_t>(line.size() - 1);
        double origin = start - runs[run].from.value();
        for (std::uint32_t i = 0; i < count; ++i) {
            const double metres = std::max(metres_between(line[i], line[i + 1]), 1e-6);
            // The stored length is rounded, so the last segment takes whatever is left.
            const double last = i + 1 == count ? end : std::min(origin + metres, end);
            if (last >= start) {
                segments_.push_back({line[i], line[i + 1], origin, metres, std::clamp(origin, start, last), last, run,
                                     is_forward ? i : count - 1 - i});
            }
            if (last == end) break;
            origin += metres;
        }
    }
}

std::vector<Course::Segment>::const_iterator Course::segment_at(double position) const {
    return std::ranges::lower_bound(segments_.begin(), segments_.end() - 1, position, {}, &Segment::last);
}

Course::Nearest Course::nearest(Point point, double around, double reach) const {
    // Where the course passes twice, this prefers the pass that is nearer to `around`.
    constexpr double kPull = 0.02;
    constexpr double kMetresPerUnit = kMetresPerDegree / Point::kPerDegree;
    const double east_scale = kMetresPerUnit * std::cos(point.coordinate().lat * kRadiansPerDegree);
    Nearest best{around, kImpossible};
    double best_score = kImpossible;
    for (auto segment = segment_at(around - reach); segment != segments_.end() && segment->first <= around + reach;
         ++segment) {
        const double x = eastward(segment->from, point) * east_scale;
        const double y = (point.lat - segment->from.lat) * kMetresPerUnit;
        const double east = eastward(segment->from, segment->to) * east_scale / segment->metres;
        const double north = (segment->to.lat - segment->from.lat) * kMetresPerUnit / segment->metres;
        const double position = std::clamp(segment->origin + x * east + y * north, segment->first, segment->last);
        const double along = position - segment->origin;
        const double squared = std::pow(x - along * east, 2) + std::pow(y - along * north, 2);
        const double score = squared + kPull * std::pow(position - around, 2);
        if (score >= best_score) continue;
        best_score = score;
        best = {position, squared};
    }
    return {best.position, std::sqrt(best.metres)};
}

Course::Spot Course::spot_at(double position) const {
    const Segment& segment = *segment_at(position);
    const Drive::Run& run = runs_[segment.run];
    const DirectedEdge edge = graph_.edges[run.vertex];
    const bool is_forward = direction_of(edge) == Direction::forward;
    const Length travelled{static_cast<std::uint32_t>(std::lrint((position - run_starts_[segment.run]) * 100))};
    const Length along = std::min(run.from + travelled, run.to);

    constexpr double kSameNodeMetres = 0.05;
    const double metres = position - segment.origin;
    const std::uint32_t halves = segment.metres - metres < kSameNodeMetres ? 2 : (metres < kSameNodeMetres ? 0 : 1);
    const Point end = halves == 0 ? segment.from : segment.to;
    return {segment.run,
            {run.vertex, along},
            {.edge = edge_of(edge),
             .segment = segment.number,
             .half_step = 2 * segment.number + (is_forward ? halves : 2 - halves),
             .along = is_forward ? along : graph_.length(run.vertex) - along,
             .at = halves == 1 ? interpolated(segment.from, segment.to, metres / segment.metres) : end}};
}

// Pools adjacent violators.
void make_rising(std::span<double> positions) {
    struct Block {
        double mean;
        std::size_t count;
    };
    std::vector<Block> blocks;
    blocks.reserve(positions.size());
    for (const double position : positions) {
        Block block{position, 1};
        for (; !blocks.empty() && blocks.back().mean > block.mean; blocks.pop_back()) {
            block.count += blocks.back().count;
            block.mean += (blocks.back().mean - block.mean) * static_cast<double>(blocks.back().count) /
                          static_cast<double>(block.count);
        }
        blocks.push_back(block);
    }
    auto position = positions.begin();
    for (const Block& block : blocks) position = std::fill_n(position, block.count, block.mean);
}

}  // namespace osmroute
