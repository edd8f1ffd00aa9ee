#include "services/isochrone.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "geo/band_grid.hpp"
#include "services/paint_streets.hpp"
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
    std::vector<std::uint32_t> scaled(limits.size());
    std::ranges::transform(limits, scaled.begin(),
                           [&](double limit) { return static_cast<std::uint32_t>(std::lrint(limit * unit)); });
    if (request.options.rules.depart && (request.towards_point || request.unit == Unit::kilometres)) {
        throw Error(
            ErrorCode::bad_request,
            "--depart needs the time at each road, so it goes only with an isochrone of minutes from the point");
    }
    Options options = request.options;
    // The option only picks what answers the search's few questions on the side.
    options.algorithm = Algorithm::automatic;
    options.shortest |= request.unit == Unit::kilometres;
    const Engine engine(map, options, 1);
    const Stop stop = engine.stop_at(request.point, engine.snapper().snap_or_refuse(request.point, 0),
                                     request.towards_point ? Role::target : Role::source);
    const Snap& snap = stop.moved();
    const Reach reach(engine, {snap, request.towards_point, request.unit == Unit::kilometres, scaled.back()});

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
    paint_streets(engine.graph(), reach, scaled, flags_at(engine.graph(), snap).in_large_network, grid);
    if (request.with_streets) {
        map.network().tree().search_extent(grid.extent(), [&](std::size_t item) {
            const auto edge = static_cast<EdgeId>(item);
            add_streets(map.network(), edge, reach.covers(edge), scaled.back(), unit, result.streets);
        });
    }
    grid.spread(overhang);
    std::vector<std::vector<Polygon>> bands = grid.trace(limits.size());
    for (std::size_t i = 0; i < limits.size(); ++i) result.contours.push_back({limits[i], std::move(bands[i])});
    return result;
}

}  // namespace osmroute
