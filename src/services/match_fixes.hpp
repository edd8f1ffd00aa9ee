#pragma once

#include <osmroute/match.hpp>

#include <optional>
#include <span>
#include <vector>

#include "services/stops.hpp"

namespace osmroute {

/// What matching assumes of a way to travel. Speeds are in metres a second.
struct Pace {
    double usual_speed;
    double top_speed;
    /// Turning back in the middle of a road is e to this power times less likely than going on.
    double u_turn_surprise;
};

Pace pace_of(Travel travel);

/// Points in a row that lie so close together that their mean says more than each of them.
struct Fix {
    Point at;
    double error_metres;  // The standard deviation of `at`.
    double point_error_metres;
    std::size_t first_point;
    std::size_t end_point;
    std::optional<double> first_seconds;
    std::optional<double> last_seconds;
};

/// What is usual in a trace.
struct TraceQuality {
    /// The standard deviation of a point: as given, else judged from the jitter and the distance to roads.
    double error_metres;
    /// From one point to the next.
    double step_metres;
};

TraceQuality judge_quality(std::span<const TracePoint> points, const Snapper& snapper);

/// The fixes of each stretch between the trace's gaps. `error_metres` is for points that have no accuracy.
std::vector<std::vector<Fix>> condense(const MatchRequest& request, double error_metres, const Pace& pace);

}  // namespace osmroute
