#include <gmock/gmock.h>

#include <future>
#include <tuple>

#include "geo/coordinate.hpp"
#include "support/dice.hpp"
#include "support/prepared_again.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"

namespace osmroute::test {
namespace {

using testing::HasSubstr;

auto numbers_of(const Measure& measure) { return std::tuple(measure.status, measure.metres, measure.seconds); }

std::optional<Route> route_if_any(const Map& map, const RouteRequest& request) {
    try {
        return map.route(request).routes.front();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_route) throw;
        return std::nullopt;
    }
}

Measure measure_of(const std::optional<Route>& route) {
    return route ? Measure{PairStatus::ok, route->cost.metres, route->cost.seconds} : Measure{};
}

std::vector<Measure> cells_of(const Table& table) {
    std::vector<Measure> cells(table.source_count() * table.target_count());
    for (std::size_t source = 0; source < table.source_count(); ++source)
        table.row(source, std::span(cells).subspan(source * table.target_count(), table.target_count()));
    return cells;
}

/// Each pair of the points, as a route, in a batch with and without geometry, and in a table that threads share.
void expect_one_answer(const Map& map, const std::vector<Coordinate>& points, const Options& options) {
    std::vector<Pair> pairs;
    for (const Coordinate from : points) {
        for (const Coordinate to : points) pairs.push_back({from, to});
    }
    const Table table = map.table({points, points, options});
    std::future<std::vector<Measure>> other_thread = std::async(std::launch::async, cells_of, table);
    std::vector<std::vector<Coordinate>> lines;
    const std::array answers{cells_of(table), other_thread.get(), map.batch(pairs, options, 3),
                             map.batch(pairs, options, 1, &lines),
                             cells_of(map.table({{points.front()}, points, options}))};
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const std::optional<Route> route = route_if_any(map, {{pairs[i].from, pairs[i].to}, options});
        for (const std::vector<Measure>& measures : answers) {
            if (i >= measures.size()) continue;
            ASSERT_EQ(numbers_of(measures[i]), numbers_of(measure_of(route)))
                << "answer " << &measures - answers.data() << ": --profile " << options.profile
                << (options.shortest ? " --shortest " : " ") << to_string(pairs[i].from) << ' '
                << to_string(pairs[i].to);
        }
        ASSERT_EQ(lines[i].empty(), !route);
        if (!route) continue;
        ASSERT_EQ(lines[i].front(), route->legs.front().geometry.front());
        ASSERT_EQ(lines[i].back(), route->legs.front().geometry.back());
    }
}

/// Junctions, places anywhere, and neighbours that often share an edge or a place.
std::vector<Coordinate> any_points(const Map& map, const OsmData& data, std::size_t count, Dice& dice) {
    const Extent box = map.info().extent;
    std::vector<Coordinate> points;
    while (points.size() < count) {
        points.push_back(dice.chance(0.4) && !data.nodes.empty() ? dice.pick(data.nodes).at : dice.point_in(box));
        while (dice.chance(0.4)) points.push_back(moved(points.back(), dice.between(-15, 15), dice.between(-15, 15)));
    }
    points.resize(count);
    return points;
}

TEST(Bulk, APairHasOneAnswerOnRandomMaps) {
    for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const OsmData data = random_map({.seed = seed, .side = seed % 3 == 0 ? 20 : 5});
        const TestMap map(data);
        const Map plain = without_index(map);
        Dice dice(seed);
        for (const char* profile : kProfiles) {
            // The larger request has an index built for it where the map's does not serve.
            for (const std::size_t count : {8, 20}) {
                const std::vector<Coordinate> points = any_points(plain, data, count, dice);
                expect_one_answer(map.map(), points, {profile});
                expect_one_answer(map.map(), points, {profile, true});
                expect_one_answer(plain, points, {profile, dice.chance(0.3)});
            }
        }
    }
}

TEST(Bulk, APairHasOneAnswerAmongTies) {
    const TestMap map(grid_map(9, 9));
    Dice dice(1);
    std::vector<Coordinate> points(24);
    for (Coordinate& point : points) point = grid_point(dice.below(17) / 2.0, dice.below(9));
    for (const char* profile : kProfiles) {
        for (const bool shortest : {false, true}) expect_one_answer(map.map(), points, {profile, shortest});
    }
}

TEST(Bulk, APointBesideAnIslandKeepsBothOfItsSnaps) {
    OsmData data = grid_map(20, 20);
    data.nodes.push_back({9001, grid_point(3.2, 3.5)});
    data.nodes.push_back({9002, grid_point(3.8, 3.5)});
    data.ways.push_back({9001, {9001, 9002}, "highway=residential"});
    const TestMap map(data);
    const std::vector points{grid_point(3.3, 3.5), grid_point(3.7, 3.5), grid_point(10, 10)};
    expect_one_answer(map.map(), points, {});
    const std::vector<Measure> cells = cells_of(map.map().table({points, points}));
    EXPECT_NEAR(cells[1].metres, 40, 1);
    EXPECT_GT(cells[2].metres, 1000);

    const std::vector<PointRule> stay(3, {.may_leave_island = false});
    EXPECT_EQ(cells_of(map.map().table({points, points, {}, stay, stay}))[2].status, PairStatus::no_route);
}

TEST(Bulk, ATableObeysThePointRulesOfARoute) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const OsmData data = random_map({.seed = seed, .side = seed % 4 == 0 ? 20 : 5});
        const TestMap map(data);
        Dice dice(seed);
        const std::vector<Coordinate> points = any_points(map.map(), data, 24, dice);
        TableRequest request{points, points, {dice.pick(kProfiles)}};
        for (std::vector<PointRule>* rules : {&request.source_rules, &request.target_rules}) {
            rules->resize(points.size());
            for (PointRule& rule : *rules) {
                if (dice.chance(0.5)) rule.bearing = {dice.between(0, 360), 60};
                rule.approach = static_cast<PointRule::Approach>(dice.below(3));
            }
        }
        const std::vector<Measure> cells = cells_of(map.map().table(request));
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::size_t from = i / points.size();
            const std::size_t to = i % points.size();
            const std::optional<RouteResult> result = route_by_all(
                map.map(),
                {{points[from], points[to]}, request.options, {request.source_rules[from], request.target_rules[to]}});
            ASSERT_EQ(numbers_of(cells[i]),
                      numbers_of(measure_of(result ? std::optional(result->routes.front()) : std::nullopt)))
                << "seed " << seed << ", from " << from << " to " << to;
        }
    }
}

TEST(PointRules, ChooseTheDirectionOfTravel) {
    const SketchMap map(Sketch(R"(
a - - - b
|  1    |
|       |
d - - - c)",
                               "ab bc cd da"));
    const auto path = [&](const PointRule& rule) {
        return letters_of(route_by_all(map.map(), {map.sketch().points("1a"), {}, {rule, {}}}));
    };
    using Approach = PointRule::Approach;
    EXPECT_EQ(path({}), "ba");
    EXPECT_EQ(path({.bearing = {{270, 10}}}), "ba");
    EXPECT_THAT(path({.bearing = {{90, 10}}}), testing::StartsWith("ab"));
    EXPECT_EQ(path({.bearing = {{355, 10}}}), "da");
    EXPECT_THAT(path({.approach = Approach::curb}), testing::StartsWith("ab"));
    EXPECT_EQ(path({.approach = Approach::opposite}), "ba");
    EXPECT_EQ(path({.radius_metres = 55}), "ba");
    EXPECT_THAT(error_of(ErrorCode::no_road, [&] { path({.radius_metres = 45}); }), HasSubstr("45 m"));
    EXPECT_THAT(error_of(ErrorCode::no_road, [&] { path({.bearing = {{45, 10}}}); }), HasSubstr("bearing"));
    EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { path({.bearing = {{400, 10}}}); }), HasSubstr("360"));
}

TEST(Bulk, ABatchGoesOnWhereATableRefuses) {
    const SketchMap sketch(Sketch("a - b   c - d", "ab cd"));
    const Map& map = sketch.map();
    const Coordinate a = sketch.sketch().at('a');
    const std::vector<Pair> pairs{{a, {91, 0}}, {a, {0, 0}}, {a, sketch.sketch().at('d')}, {a, a}};
    const auto has = [](PairStatus status) { return testing::Field(&Measure::status, status); };
    EXPECT_THAT(map.batch(pairs), testing::ElementsAre(has(PairStatus::bad_row), has(PairStatus::no_road),
                                                       has(PairStatus::no_route), has(PairStatus::ok)));
    EXPECT_THAT(error_of(ErrorCode::no_road, [&] { std::ignore = map.table({{a}, {a, {0, 0}}}); }), HasSubstr("(0,0)"));
    EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { std::ignore = map.table({{a}, {}}); }), HasSubstr("from 1"));
    EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { map.table({{a}, {a}}).row(0, {}); }), HasSubstr("1 targets"));
}

class RealBulk : public RealMapTest {};

TEST_P(RealBulk, APairHasOneAnswer) {
    const Map map(prepared(GetParam()));
    Dice dice(1);
    for (const char* profile : kProfiles)
        expect_one_answer(map, any_points(map, {}, 16, dice), {.profile = profile, .max_snap_metres = 2e7});
}

INSTANTIATE_TEST_SUITE_P(Real, RealBulk, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
