#include "services/match_fixes.hpp"

#include <algorithm>
#include <cmath>

namespace osmroute {
namespace {

/// However good the receiver, a lane is this far from the line that the map draws.
constexpr double kLeastErrorMetres = 4;
constexpr double kMostErrorMetres = 200;

double quantile(std::vector<double>& values, double share) {
    if (values.empty()) return 0;
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, at);
    return *at;
}

std::optional<double> seconds_between(const TracePoint& from, const TracePoint& to) {
    return from.seconds && to.seconds ? std::optional(*to.seconds - *from.seconds) : std::nullopt;
}

/// Tells where the receiver was off or silent, by the trace's own rhythm.
class GapFinder {
  public:
    explicit GapFinder(std::span<const TracePoint> points) : points_(points) {
        std::vector<double> metres;
        std::vector<double> seconds;
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (const std::optional<double> time = seconds_between(points[i - 1], points[i])) {
                seconds.push_back(*time);
            } else if (points[i - 1].at != points[i].at) {
                metres.push_back(step_metres(i));
            }
        }
        longest_seconds_ = std::max(120.0, 5 * quantile(seconds, 0.49));
        longest_metres_ = std::max(2000.0, 20 * quantile(metres, 0.49));
    }

    [[nodiscard]] bool is_gap_before(std::size_t point) const {
        // Loggers sleep while they are parked, and then nothing is missing.
        constexpr double kParkedMetres = 100;
        const std::optional<double> time = seconds_between(points_[point - 1], points_[point]);
        return time ? *time > longest_seconds_ && step_metres(point) > kParkedMetres
                    : step_metres(point) > longest_metres_ && !is_spike(point) && !is_spike(point - 1);
    }

  private:
    [[nodiscard]] double metres(std::size_t a, std::size_t b) const {
        return metres_between(to_point(points_[a].at), to_point(points_[b].at));
    }
    [[nodiscard]] double step_metres(std::size_t point) const { return metres(point - 1, point); }
    [[nodiscard]] bool is_spike(std::size_t point) const {
        return point > 0 && point + 1 < points_.size() && metres(point - 1, point + 1) < step_metres(point) / 2;
    }

    std::span<const TracePoint> points_;
    double longest_seconds_;
    double longest_metres_;
};

class Condenser {
  public:
    Condenser(std::span<const TracePoint> points, double error_metres, const Pace& pace)
        : points_(points), error_metres_(error_metres), pace_(pace) {}

    /// The two ends stay alone, or the route would stop short of them.
    [[nodiscard]] std::vector<Fix> fixes(std::size_t first, std::size_t end) const {
        std::vector<Fix> fixes{gather(first, first + 1)};
        while (fixes.back().end_point + 1 < end) {
            const Fix next = gather(fixes.back().end_point, end - 1);
            if (fixes.size() == 1 || !absorb_if_standing(fixes.back(), next)) fixes.push_back(next);
        }
        if (end - first > 1) fixes.push_back(gather(end - 1, end));
        return fixes;
    }

  private:
    [[nodiscard]] double error_of(std::size_t point) const {
        return std::clamp(points_[point].accuracy_metres.value_or(error_metres_), kLeastErrorMetres, kMostErrorMetres);
    }

    /// Takes points for as long as they stay near their mean.
    [[nodiscard]] Fix gather(std::size_t first, std::size_t end) const {
        constexpr double kReachInErrors = 4;
        constexpr double kLongestMetres = 70;
        constexpr double kSharedError = 0.45;
        const Point start = to_point(points_[first].at);
        Fix fix{start, 0, error_of(first), first, first + 1, points_[first].seconds, points_[first].seconds};
        double precision = std::pow(fix.point_error_metres, -2);
        Point last = start;
        for (; fix.end_point < end; ++fix.end_point) {
            const TracePoint& point = points_[fix.end_point];
            const double error = error_of(fix.end_point);
            const Point at = to_point(point.at);
            if (metres_between(fix.at, at) > kReachInErrors * std::min(error, fix.point_error_metres) + 5 ||
                seconds_between(points_[first], point).value_or(0) * pace_.usual_speed > kLongestMetres) {
                break;
            }
            precision += 1 / (error * error);
            fix.at = interpolated(fix.at, at, 1 / (error * error * precision));
            fix.last_seconds = point.seconds;
            last = at;
        }
        // Errors in a row are partly the same error, which no mean removes; and a mean cuts corners.
        const double noise =
            std::max({1 / std::sqrt(precision), kSharedError * fix.point_error_metres, kLeastErrorMetres});
        fix.error_metres = std::hypot(noise, metres_between(start, last) / 12);
        return fix;
    }

    static bool absorb_if_standing(Fix& fix, const Fix& next) {
        if (metres_between(fix.at, next.at) > 1.5 * std::min(fix.error_metres, next.error_metres)) return false;
        const auto added = static_cast<double>(next.end_point - next.first_point);
        fix.at = interpolated(fix.at, next.at, added / static_cast<double>(next.end_point - fix.first_point));
        fix.end_point = next.end_point;
        fix.last_seconds = next.last_seconds;
        return true;
    }

    std::span<const TracePoint> points_;
    double error_metres_;
    Pace pace_;
};

}  // namespace

Pace pace_of(Travel travel) {
    if (travel == Travel::driving) return {9, 70, 12};
    // Whoever walks or rides may well take a ferry or a bus.
    return {travel == Travel::cycling ? 4.5 : 1.4, 30, 6};
}

TraceQuality judge_quality(std::span<const TracePoint> points, const Snapper& snapper) {
    constexpr std::size_t kSamples = 64;
    constexpr double kOffRoadMetres = 100;
    std::vector<double> steps;
    std::vector<double> given;
    std::vector<double> to_road;
    std::vector<double> jitter;
    for (std::size_t i = 0; i < points.size(); i += points.size() / kSamples + 1) {
        if (i + 1 < points.size()) steps.push_back(metres_between(to_point(points[i].at), to_point(points[i + 1].at)));
        if (const std::optional<double> accuracy = points[i].accuracy_metres) {
            given.push_back(*accuracy);
            continue;
        }
        if (const std::optional<Snap> snap = snapper.snap(points[i].at, {kOffRoadMetres}))
            to_road.push_back(snap->metres);
        if (i == 0 || i + 1 == points.size()) continue;
        const Point between = interpolated(to_point(points[i - 1].at), to_point(points[i + 1].at), 0.5);
        jitter.push_back(metres_between(between, to_point(points[i].at)));
    }
    // Under normal errors both quantiles are 1.44 deviations. The first reads low, as the nearest road is often not
    // the true one; the second reads high in a sparse trace, where it measures the bends.
    const double at_least = quantile(to_road, 0.85) / 1.44;
    const double estimate = std::clamp(quantile(jitter, 0.5) / 1.44, at_least, 2 * at_least);
    const double error = given.size() > to_road.size() ? quantile(given, 0.5) : estimate;
    return {std::clamp(error, kLeastErrorMetres, kMostErrorMetres), quantile(steps, 0.49)};
}

std::vector<std::vector<Fix>> condense(const MatchRequest& request, double error_metres, const Pace& pace) {
    const std::vector<TracePoint>& points = request.points;
    const GapFinder gaps(points);
    const Condenser condenser(points, error_metres, pace);
    std::vector<std::vector<Fix>> stretches;
    for (std::size_t first = 0, end = 1; end <= points.size(); ++end) {
        if (end == points.size() || points[end].starts_part || (request.splits_at_gaps && gaps.is_gap_before(end)))
            stretches.push_back(condenser.fixes(std::exchange(first, end), end));
    }
    return stretches;
}

}  // namespace osmroute
