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

Measure measure_pair(const Engine& engine, PathFinder& finder, const Pair& pair, std::vector<Coordinate>* line) {
    if (!is_on_earth(pair.from) || !is_on_earth(pair.to)) return {PairStatus::bad_row};
    const std::optional<Snap> from = engine.snapper().snap(pair.from);
    const std::optional<Snap> to = engine.snapper().snap(pair.to);
    if (!from || !to) return {PairStatus::no_road};
    if (const std::optional<Totals> totals = between(engine, finder, *from, *to, line)) return measure_of(totals);
    const Stop source = engine.stop_at(pair.from, *from, Role::source);
    const Stop target = engine.stop_at(pair.to, *to, Role::target);
    return source.off_island || target.off_island
               ? measure_of(between(engine, finder, source.moved(), target.moved(), line))
               : Measure{};
}

}  // namespace

std::vector<Measure> measure_pairs(const RoadMap& map, std::span<const Pair> pairs, const Options& options,
                                   unsigned threads, std::vector<std::vector<Coordinate>>* lines) {
    constexpr std::size_t kRun = 64;
    const Engine engine(map, options, pairs.size());
    std::vector<Measure> measures(pairs.size());
    if (lines != nullptr) lines->assign(pairs.size(), {});
    const auto measure_run = [&](std::size_t run) {
        const Finder finder = engine.borrow_finder();
        for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, pairs.size()); ++i) {
            measures[i] = measure_pair(engine, *finder, pairs[i], lines != nullptr ? &(*lines)[i] : nullptr);
        }
    };
    const std::size_t runs = (pairs.size() + kRun - 1) / kRun;
    if (threads == 1 || runs <= 1) {
        for (std::size_t run = 0; run < runs; ++run) measure_run(run);
    } else {
        with_threads(threads, [&] { for_each_in_parallel(runs, measure_run, 1); });
    }
    return measures;
}

}  // namespace osmroute
