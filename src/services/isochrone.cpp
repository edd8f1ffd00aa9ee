#include "services/isochrone.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "geo/band_grid.hpp"
#include "services/reach.hpp"
#include "services/streets.hpp"

namespace osmroute {
namespace {

using Unit = IsochroneRequest::Unit;

double hundredths_in(Unit unit) { return unit == Unit::minutes ? 60 * 100 : 1000 * 100; }

std::vector<double> checked_limits(const IsochroneRequest& request) {
    constexpr std::size_t kMostLimits = 60;
    const double largest = request.unit == Unit::minutes ? 1440 : 2000;
    std::vector<double> limits = request.limits;
    if (limits.empty() || limits.size() > kMostLimits ||
        !std::ranges::all_of(limits, [&](double limit) { return limit > 0 && limit <= largest; })) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("an isochrone takes from 1 to {} limits, each above 0 and at most {} {}", kMostLimits,
                                largest, request.unit == Unit::minutes ? "minutes" : "kilometres"));
    }
    std::ranges::sort(limits);
    limits.erase(std::unique(limits.begin(), limits.end()), limits.end());
    return limits;
}

/// Paints every street, reached or not, so that each place between streets can take the band of the nearest. A far
/// bank that no bridge leads to thus stays outside, however near it is.
class Painter {
  public:
    Painter(const TurnGraph& graph, const Reach& reach, std::vector<double> limits, BandGrid& grid,
            bool ignores_islands)
        : graph_(graph),
          network_(graph.network),
          reach_(reach),
          limits_(std::move(limits)),
          grid_(grid),
          step_(100 * grid.cell_metres()),
          ignores_islands_(ignores_islands) {}

    void paint(EdgeId id) {
        const EdgeFlags flags = graph_.edge_flags[id];
        if (!flags.may_be_open) return;
        const Edge& edge = network_.edges[id];
        const std::array<std::uint32_t, 2> ends = reach_.at_ends(id);
        // Such an edge may be covered only in part, so its ends say too little.
        const bool is_partial = reach_.starts_on(id) || reach_.is_cut(id);
        const bool is_reached = ends[0] != Reach::kBeyond || is_partial;
        // These would only riddle the area with holes.
        if (!is_reached && (!flags.is_open || flags.is_out_of_reach || (ignores_islands_ && !flags.in_large_network)))
            return;
        if (edge.length.count < 2 * step_ && !is_partial) {
            grid_.plot(network_.junctions[edge.from].at, band_of(ends[0]));
            grid_.plot(network_.junctions[edge.to].at, band_of(ends[1]));
            return;
        }

        const BandGrid::Band lowest = is_partial ? 0 : band_of(std::min(ends[0], ends[1]));
        const Covers covers = is_reached ? reach_.covers(id) : Covers{};
        const auto is_all_lowest = [&](const Cover& cover) {
            return band_of(std::max(cover.value_at_from, cover.value_at_to)) == lowest;
        };
        if (!is_reached || (!is_partial && std::ranges::any_of(covers, is_all_lowest))) {
            paint_line(id, [&](double /*along*/) { return lowest; });
        } else {
            paint_line(id, [&](double along) { return band_at(covers, std::min<double>(along, edge.length.count)); });
        }
    }

  private:
    [[nodiscard]] BandGrid::Band band_of(double value) const {
        BandGrid::Band band = 0;
        for (const double limit : limits_) band += value > limit ? 1 : 0;
        return band;
    }

    [[nodiscard]] BandGrid::Band band_at(const Covers& covers, double along) const {
        double least = Reach::kBeyond;
        for (const Cover& cover : covers) {
            if (along >= cover.from && along <= cover.to) least = std::min(least, cover.value_at(along));
        }
        return band_of(least);
    }

    void paint_line(EdgeId id, const auto& band_along) {
        const std::span<const Point> line = network_.points(id, buffer_);
        double along = 0;
        grid_.plot(line.front(), band_along(0));
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double length = 100 * metres_between(line[i - 1], line[i]);
            for (double part = step_; part < length; part += step_) {
                grid_.plot(interpolated(line[i - 1], line[i], part / length), band_along(along + part));
            }
            grid_.plot(line[i], band_along(along += length));
        }
    }

    const TurnGraph& graph_;
    const Network& network_;
    const Reach& reach_;
    std::vector<double> limits_;
    BandGrid& grid_;
    double step_;  // A cell, in centimetres.
    bool ignores_islands_;
    ShapeBuffer<Point> buffer_;
};

void add_streets(const Network& network, EdgeId edge, Covers covers, double limit, double unit,
                 std::vector<ReachedStreet>& streets) {
    std::ranges::sort(covers, {}, [](const Cover& cover) { return cover.value_at_from + cover.value_at_to; });
    ShapeBuffer<Point> buffer;
    Covers drawn;
    for (const Cover& whole : covers) {
        CutLine part = cut_to_limit(network.points(edge, buffer), whole, limit);
        const Cover& cover = part.cover;
        const auto holds_it = [&](const Cover& other) { return other.from <= cover.from && other.to >= cover.to; };
        if (part.line.size() < 2 || cover.to <= cover.from || std::ranges::any_of(drawn, holds_it)) continue;
        drawn.push_back(cover);
        streets.push_back({coordinates_of(part.line), raw(network.way(edge).osm_id), cover.value_at_from / unit,
                           cover.value_at_to / unit});
    }
}

/// How far an area goes from its streets: further for a large one, whose reader does not care about each field.
double overhang_metres(const Extent& extent) {
    const double diagonal =
        metres_between(to_point({extent.south, extent.west}), to_point({extent.north, extent.east}));
    return std::max(diagonal / 70, std::min(diagonal / 10, 75.0));
}

}  // namespace

Isochrone find_isochrone(const RoadMap& map, const IsochroneRequest& request) {
    const std::vector<double> limits = checked_limits(request);
    const double unit = hundredths_in(request.unit);
    std::vector<double> scaled = limits;
    for (double& limit : scaled) limit *= unit;
    if (request.options.rules.depart && (request.towards_point || request.unit == Unit::kilometres)) {
        throw Error(
            ErrorCode::bad_request,
            "--depart needs the time at each road, so it goes only with an isochrone of minutes from the point");
    }
    Options options = request.options;
    // The search is always Dijkstra's, whatever answers the few questions on the side.
    options.algorithm = Algorithm::automatic;
    options.shortest |= request.unit == Unit::kilometres;
    const Engine engine(map, options, 1);
    const Stop stop = engine.stop_at(request.point, engine.snapper().snap_or_refuse(request.point, 0),
                                     request.towards_point ? Role::target : Role::source);
    const Snap& snap = stop.moved();
    const Reach reach(engine, {snap, request.towards_point, request.unit == Unit::kilometres,
                               static_cast<std::uint32_t>(scaled.back())});

    Isochrone result{std::string(engine.profile().name()),
                     request.unit,
                     request.towards_point,
                     waypoint_at(map.network(), snap),
                     {},
                     {},
                     {}};
    if (stop.off_island) result.notices.push_back(moved_notice(0, snap));
    constexpr double kCellsAcross = 320;
    constexpr double kLeastCellMetres = 4;
    const double overhang = std::max(overhang_metres(reach.extent()), 2 * kLeastCellMetres);
    BandGrid grid(reach.extent(), kCellsAcross, kLeastCellMetres, 3 * overhang);
    grid.plot_around(snap.at, 0);
    Painter painter(engine.graph(), reach, scaled, grid, flags_at(engine.graph(), snap).in_large_network);
    map.network().tree().search_extent(grid.extent(), [&](std::size_t item) {
        const auto edge = static_cast<EdgeId>(item);
        painter.paint(edge);
        if (request.with_streets)
            add_streets(map.network(), edge, reach.covers(edge), scaled.back(), unit, result.streets);
    });
    grid.spread(overhang);
    std::vector<std::vector<Polygon>> bands = grid.trace(limits.size());
    for (std::size_t i = 0; i < limits.size(); ++i) result.contours.push_back({limits[i], std::move(bands[i])});
    return result;
}

}  // namespace osmroute
