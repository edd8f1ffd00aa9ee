#pragma once

#include <span>
#include <vector>

#include "services/match_lattice.hpp"

namespace osmroute {

/// A drive as one line on the ground. A position on it is in metres from its start.
class Course {
  public:
    Course(const TurnGraph& graph, std::span<const Drive::Run> runs);

    [[nodiscard]] double position_of(const Drive::Visit& visit) const {
        return run_starts_[visit.run] + visit.along.value() - runs_[visit.run].from.value();
    }

    struct Nearest {
        double position;
        double metres;
    };

    /// Looks no further than `reach` from the position `around`.
    [[nodiscard]] Nearest nearest(Point point, double around, double reach) const;

    struct Spot {
        std::size_t run;
        Place place;
        Snap snap;
    };

    /// Where two runs meet, it is on the earlier.
    [[nodiscard]] Spot spot_at(double position) const;
    [[nodiscard]] Spot end_of(std::size_t run) const { return spot_at(run_starts_[run + 1]); }

  private:
    /// A segment of an edge in the direction of travel. Beside a U-turn only a part of it is travelled.
    struct Segment {
        Point from;
        Point to;
        double origin;  // The position that `from` has, or would have.
        double metres;
        double first;  // The travelled positions.
        double last;
        std::uint32_t run;
        std::uint32_t number;  // In the drawn order.
    };

    [[nodiscard]] std::vector<Segment>::const_iterator segment_at(double position) const;

    const TurnGraph& graph_;
    std::span<const Drive::Run> runs_;
    std::vector<double> run_starts_{0};  // With one more at the end.
    std::vector<Segment> segments_;
};

/// Changes positions as little as possible, by least squares, so that none is behind the one before.
void make_rising(std::span<double> positions);

}  // namespace osmroute
