#pragma once

#include <osmroute/route.hpp>

#include <optional>
#include <vector>

#include "guidance/walk.hpp"
#include "services/engine.hpp"

namespace osmroute {

/// Describes paths that follow one another as the legs of a route.
class RouteBuilder {
  public:
    RouteBuilder(const Engine& engine, RouteDetail detail, std::vector<Notice> notices = {})
        : engine_(engine), detail_(detail), route_{.notices = std::move(notices)} {}

    /// Makes the leg in hand longer.
    void add(const RoadPath& path, const Snap& from, const Snap& to);

    /// Takes the points that were given for the leg's two ends. It must have a path.
    void end_leg(Coordinate start, Coordinate end);

    [[nodiscard]] Route finish() &&;

  private:
    const Engine& engine_;
    RouteDetail detail_;
    Route route_;
    Totals totals_;
    std::optional<Walk> walk_;
};

}  // namespace osmroute
