#include "services/batch.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "geo/coordinate.hpp"
#include "guidance/walk.hpp"
#include "services/engine.hpp"
#include "services/journey.hpp"
#include "services/streets.hpp"

namespace osmroute {
namespace {

/// `line` is null if only the measure is wanted.
std::optional<Totals> between(const Engine& engine, PathFinder& finder, const Snap& from, const Snap& to,
                              std::vector<Coordinate>* line) {
    if (line == nullptr) return engine.totals(finder, from, to);
    const std::array stops{from, to};
    const std::optional<Journey> journey = JourneyPlanner(engine.graph(), engine.metric(), stops, true).best(finder);
    if (!journey) return std::nullopt;
    const Walk walk = lay_out(engine.graph(), engine.metric(), journey->front(), from, to);
    *line = coordinates_of(walk.points);
    return walk.totals;
}

/// `lines` is empty if only the measures are wanted.
void measure_run(const Engine& engine, std::span<const Pair> pairs, std::span<Measure> measures,
                 std::span<std::vector<Coordinate>> lines) {
    std::vector<Coordinate> points;
    points.reserve(2 * pairs.size());
    for (const Pair& pair : pairs) points.insert(points.end(), {pair.from, pair.to});
    const std::vector<std::optional<Snap>> snaps = engine.snapper().snap_all(points);
    std::vector<std::size_t> rows;
    std::vector<SnapPair> on_roads;
    for (std::size_t row = 0; row < pairs.size(); ++row) {
        const bool is_readable = is_on_earth(pairs[row].from) && is_on_earth(pairs[row].to);
        measures[row] = {is_readable ? PairStatus::no_road : PairStatus::bad_row};
        const std::optional<Snap>& from = snaps[2 * row];
        const std::optional<Snap>& to = snaps[2 * row + 1];
        if (!from || !to) continue;
        rows.push_back(row);
        on_roads.push_back({&*from, &*to});
    }

    const Finder finder = engine.borrow_finder();
    const std::vector<std::optional<Totals>> all =
        engine.totals(*finder, std::span(on_roads).first(lines.empty() ? rows.size() : 0));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t row = rows[i];
        std::vector<Coordinate>* const line = lines.empty() ? nullptr : &lines[row];
        const auto [from, to] = on_roads[i];
        std::optional<Totals> totals = lines.empty() ? all[i] : between(engine, *finder, *from, *to, line);
        if (!totals) {
            const Stop source = engine.stop_at(pairs[row].from, *from, Role::source);
            const Stop target = engine.stop_at(pairs[row].to, *to, Role::target);
            if (source.off_island || target.off_island)
                totals = between(engine, *finder, source.moved(), target.moved(), line);
        }
        measures[row] = measure_of(totals);
    }
}

}  // namespace

std::vector<Measure> measure_pairs(const RoadMap& map, std::span<const Pair> pairs, const Options& options,
                                   unsigned threads, std::vector<std::vector<Coordinate>>* lines) {
    constexpr std::size_t kRun = 64;
    const Engine engine(map, options, pairs.size());
    std::vector<Measure> measures(pairs.size());
    if (lines != nullptr) lines->assign(pairs.size(), {});
    const auto measure = [&](std::size_t run) {
        const std::size_t first = run * kRun;
        const std::size_t size = std::min(kRun, pairs.size() - first);
        measure_run(engine, pairs.subspan(first, size), std::span(measures).subspan(first, size),
                    lines != nullptr ? std::span(*lines).subspan(first, size) : std::span<std::vector<Coordinate>>{});
    };
    const std::size_t runs = (pairs.size() + kRun - 1) / kRun;
    if (threads == 1 || runs <= 1) {
        for (std::size_t run = 0; run < runs; ++run) measure(run);
    } else {
        with_threads(threads, [&] { for_each_in_parallel(runs, measure, 1); });
    }
    return measures;
}

}  // namespace osmroute
