#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <limits>
#include <map>

#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<Coordinate> kAcrossHelsinki{{60.1665, 24.9385}, {60.1755, 24.9505}};

TEST(Library, ManyThreadsGetTheAnswersOfOne) {
    const auto answers = [](const Map& map) {
        std::vector<std::string> found;
        Dice dice(1);
        const Extent box = map.info().extent;
        for (int i = 0; i < 100; ++i) {
            const RouteRequest request{.points = {dice.point_in(box), dice.point_in(box)},
                                       .options = {dice.pick(kProfiles), dice.chance(0.5)}};
            found.push_back(letters_of(route_by_all(map, request)) + map.nearest(request.points.front()).front().name);
        }
        return found;
    };
    const Map shared(prepared(helsinki()));
    std::array<std::future<std::vector<std::string>>, 6> threads;
    for (auto& thread : threads) thread = std::async(std::launch::async, answers, shared);
    const std::vector<std::string> expected = answers(Map(prepared(helsinki())));
    for (auto& thread : threads) EXPECT_TRUE(thread.get() == expected);
}

TEST(Library, ErrorsAreTyped) {
    const SketchMap sketch(Sketch("a - b   c - d", "ab cd"));
    const auto refusal = [&](ErrorCode code, const RouteRequest& request) {
        return error_of(code, [&] { std::ignore = sketch.map().route(request); });
    };
    const Coordinate a = sketch.sketch().at('a');
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_THAT(refusal(ErrorCode::no_route, {sketch.sketch().points("abd")}),
                AllOf(HasSubstr("point 2"), HasSubstr("point 3")));
    EXPECT_THAT(refusal(ErrorCode::no_road, {{a, {0, 0}}}), HasSubstr("point 2"));
    EXPECT_THAT(refusal(ErrorCode::bad_request, {{a}}), HasSubstr("points"));
    EXPECT_THAT(refusal(ErrorCode::bad_request, {{a, {kNan, 0}}}), HasSubstr("out of range"));
    EXPECT_THAT(refusal(ErrorCode::bad_request, {{a, a}, {"horse"}}), HasSubstr("car, truck, bike, foot"));
    EXPECT_THAT(refusal(ErrorCode::bad_request, {{a, a}, {.max_snap_metres = kNan}}), HasSubstr("max-snap"));
    EXPECT_THAT(refusal(ErrorCode::bad_request, {{a, a}, {"", true, Algorithm::index}}), HasSubstr("index"));

    const TempFolder folder;
    const auto refusal_to_prepare = [](ErrorCode code, const PrepareOptions& options) {
        return error_of(code, [&] { prepare(options); });
    };
    EXPECT_THAT(error_of(ErrorCode::bad_map, [&] { const Map map(sketch.osm_file()); }), HasSubstr("not a map"));
    EXPECT_THAT(refusal_to_prepare(ErrorCode::bad_input, {{folder / "absent.pbf"}, folder / "a.roads"}),
                HasSubstr("absent.pbf"));
    EXPECT_THAT(refusal_to_prepare(ErrorCode::io, {{sketch.osm_file()}, folder / "absent/a.roads"}),
                HasSubstr("absent/a.roads"));
    EXPECT_THAT(refusal_to_prepare(ErrorCode::bad_profile, {{sketch.osm_file()}, folder / "a.roads", {"horse"}}),
                HasSubstr("horse"));
}

TEST(Library, AnOpenMapOutlivesTheFileThatReplacesIt) {
    const SketchMap map(map_p());
    write_file(map.osm_file(), map_p().ways("bc", "access=no").data().xml());
    const Map newer = prepare_map({map.osm_file()}, map.map_file());
    EXPECT_EQ(map.path("ad"), "abcd");
    EXPECT_EQ(letters_of(route_by_all(newer, {map_p().points("ad")})), "abefcd");
}

TEST(Library, AProfileWithNothingOpenHasNoRoad) {
    const SketchMap map(Sketch("a - b").ways("ab", "highway=footway"));
    EXPECT_THAT(error_of(ErrorCode::no_road, [&] { std::ignore = map.path("ab"); }), HasSubstr("car"));
    EXPECT_EQ(map.map().streets(map.map().info().extent).size(), 1U);
}

TEST(Library, TheExampleOfEachProfileHasARoute) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const TestMap map(random_map({.seed = seed, .side = 2 + static_cast<int>(seed % 4)}));
        for (const ProfileInfo& profile : map.map().info().profiles) {
            if (profile.open_edges == 0) continue;
            EXPECT_TRUE(route_by_all(map.map(), {profile.example, {profile.name}})) << seed << ' ' << profile.name;
        }
    }
}

TEST(Trace, ShowsEachSettledVertexAfterItsPredecessorInOrderOfTotal) {
    const Map map(prepared(helsinki()));
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::dijkstra}) {
        const RouteResult result =
            map.route({.points = kAcrossHelsinki, .options = {.algorithm = algorithm}, .trace = true});
        EXPECT_EQ(result.trace.size(), result.settled);
        std::map<SearchDirection, std::map<std::uint32_t, TraceStep>> sides;
        std::map<SearchDirection, double> totals;
        for (const TraceStep& step : result.trace) {
            auto& settled = sides[step.direction];
            if (step.predecessor) {
                EXPECT_LT(settled.at(*step.predecessor).cost, step.cost);
                EXPECT_LE(totals.at(step.direction), step.cost + step.bound + 1e-6);
            }
            totals[step.direction] = step.cost + step.bound;
            EXPECT_TRUE(settled.emplace(step.vertex, step).second) << "settled twice, so the bound is not consistent";
        }
        EXPECT_EQ(sides.size(), algorithm == Algorithm::astar ? 2U : 1U);
    }
}

TEST(Trace, EveryBoundSavesWork) {
    const Map map(prepared(helsinki()));
    const std::uint64_t blind = map.route({kAcrossHelsinki, {"foot", true, Algorithm::dijkstra}}).settled;
    for (const Heuristic heuristic : kHeuristics) {
        EXPECT_LT(map.route({kAcrossHelsinki, {"foot", true, Algorithm::astar, heuristic}}).settled, blind / 2);
    }
}

/// The parameter is how far the work has come, in per cent of its reports of progress.
class KilledPreparationDeathTest : public testing::TestWithParam<int> {};

TEST_P(KilledPreparationDeathTest, LeavesTheOldMapAndNothingElse) {
    // The child runs this test anew, so the folder needs a name that both arrive at.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const std::filesystem::path folder = OSMROUTE_CACHE_DIR "/killed-" + std::to_string(GetParam());
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    write_file(folder / "a.osm", map_p().data().xml());
    int reports = 0;
    PrepareOptions options{.inputs = {folder / "a.osm"}, .output = folder / "a.roads"};
    options.progress = [&](std::string_view /*stage*/, double /*done*/) { ++reports; };
    prepare(options);
    const std::string before = read_file(options.output);

    write_file(folder / "a.osm", map_x().data().xml());
    int reports_to_go = (reports - 1) * GetParam() / 100;
    options.progress = [&](std::string_view /*stage*/, double /*done*/) {
        if (reports_to_go-- == 0) std::raise(SIGKILL);
    };
    EXPECT_EXIT(prepare(options), testing::KilledBySignal(SIGKILL), "");
    EXPECT_TRUE(read_file(options.output) == before);
    EXPECT_THAT(names_in(folder), ElementsAre("a.osm", "a.roads"));
}

INSTANTIATE_TEST_SUITE_P(Library, KilledPreparationDeathTest, testing::Values(0, 50, 100));

}  // namespace
}  // namespace osmroute::test
