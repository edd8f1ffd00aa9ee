#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "services/road_map.hpp"
#include "support/dice.hpp"
#include "support/prepared_again.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/textbook.hpp"

namespace osmroute::test {
namespace {

using testing::HasSubstr;

constexpr std::array<std::optional<std::uint64_t>, 4> kLabelBudgets{0, 3000, std::nullopt, 1ULL << 40};

VertexId any_vertex(const TurnGraph& graph, Dice& dice) {
    return static_cast<VertexId>(dice.below(static_cast<int>(graph.vertex_count())));
}

VertexId a_few_turns_from(VertexId vertex, const TurnGraph& graph, Dice& dice) {
    const bool is_forward = dice.chance(0.7);
    for (int turns = dice.below(12); turns > 0; --turns) {
        const auto arcs = is_forward ? graph.out(vertex) : graph.in(vertex);
        if (!arcs.empty()) vertex = dice.pick(arcs).other_end;
    }
    return vertex;
}

std::optional<std::array<std::int64_t, 3>> numbers_of(const std::optional<Totals>& totals) {
    if (!totals) return std::nullopt;
    return std::array<std::int64_t, 3>{totals->weight, totals->length.count, totals->duration.count};
}

/// Each kind of answer must fit those totals.
void expect_answers(IndexSearch& search, const TurnGraph& graph, const Seeds& sources, const Seeds& targets,
                    const std::optional<Totals>& expected) {
    ASSERT_EQ(search.weigh(sources, targets), expected ? std::optional(expected->weight) : std::nullopt);
    ASSERT_EQ(numbers_of(search.measure(sources, targets)), numbers_of(expected));
    std::array<std::optional<Totals>, 2> in_group;
    search.measure_all(std::array{SeedPair{targets, sources}, SeedPair{sources, targets}}, in_group);
    ASSERT_EQ(numbers_of(in_group.back()), numbers_of(expected));
    const std::vector<VertexId> path = search.find(sources, targets);
    ASSERT_EQ(path.empty(), !expected);
    if (path.empty()) return;
    for (std::size_t i = 1; i < path.size(); ++i)
        ASSERT_EQ(std::ranges::count(graph.out(path[i - 1]), path[i], &Arc::other_end), 1) << "there is no such turn";
    ASSERT_EQ(numbers_of(totals_of_path(graph, Metric::fastest, sources, path, targets)), numbers_of(expected));
}

/// Under every instruction set. Seeds that are scattered over the map take several climbs.
void expect_totals_of_dijkstra(const ProfileMap& map, Dice& dice) {
    const TurnGraph& graph = map.graph();
    const auto any_seeds = [&](VertexId first) {
        Seeds seeds{{first}};
        for (int more = dice.chance(0.3) ? dice.below(5) : 0; more > 0; --more) {
            const VertexId vertex = dice.chance(0.5) ? any_vertex(graph, dice) : a_few_turns_from(first, graph, dice);
            if (std::ranges::count(seeds, vertex, &Seed::vertex) > 0) continue;
            seeds.push_back({vertex, {dice.below(2000) + (dice.chance(0.2) ? kSeedRange : 0), {500}, {700}}});
        }
        return seeds;
    };
    std::deque<IndexSearch> searches;
    for (const MinPlusKernels& kernels : min_plus_kernels()) searches.emplace_back(*map.index(), kernels);
    for (int pair = 0; pair < 40 && !testing::Test::HasFailure(); ++pair) {
        SCOPED_TRACE(testing::Message() << map.name() << ", pair " << pair);
        const VertexId source = any_vertex(graph, dice);
        const Seeds sources = any_seeds(source);
        const Seeds targets =
            any_seeds(pair % 3 == 0 ? a_few_turns_from(source, graph, dice) : any_vertex(graph, dice));
        const auto expected = map.borrow_search(Metric::fastest, Algorithm::dijkstra)->measure(sources, targets);
        EXPECT_EQ(numbers_of(map.borrow_search(Metric::fastest, Algorithm::astar)->measure(sources, targets)),
                  numbers_of(expected));
        for (IndexSearch& search : searches) expect_answers(search, graph, sources, targets, expected);
    }
}

void expect_totals_of_dijkstra_under_every_budget(const OsmData& data) {
    const TestMap source(data);
    Dice dice(1);
    for (const std::optional<std::uint64_t> budget : kLabelBudgets) {
        SCOPED_TRACE(testing::Message() << "budget " << testing::PrintToString(budget));
        const std::filesystem::path file = prepared_again(source, {.label_bytes = budget});
        Map(file).verify();
        const RoadMap map(MapFile::open(file));
        for (const ProfileMap& profile : map.profiles()) expect_totals_of_dijkstra(profile, dice);
    }
}

TEST(Index, AgreesWithTheSearchesOnRandomMaps) {
    for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        expect_totals_of_dijkstra_under_every_budget(
            random_map({.seed = seed, .side = 3 + 2 * static_cast<int>(seed)}));
    }
}

TEST(Index, BreaksTiesAsTheSearchesDo) {
    for (const auto& [columns, rows] : {std::pair(2, 2), {30, 2}, {16, 16}})
        expect_totals_of_dijkstra_under_every_budget(grid_map(columns, rows));
}

TEST(Index, LabelsStayWithinTheirBudgetAndGrowWithIt) {
    const TestMap source(random_map({.side = 20}));
    std::set<std::size_t> sizes;
    for (const std::uint64_t budget : {0, 3000, 30'000, 300'000}) {
        const RoadMap map(MapFile::open(prepared_again(source, {.label_bytes = budget})));
        const Index& index = *map.profile("foot").index();
        const std::size_t bytes = index.labels.size_bytes() + index.label_arcs.size_bytes();
        EXPECT_LE(bytes, budget);
        sizes.insert(bytes);
    }
    EXPECT_EQ(sizes.size(), 4U);
}

TEST(Index, ServesWhatItCanAndIsRefusedForTheRest) {
    const SketchMap map(map_p());
    const std::vector<Coordinate> points = map.sketch().points("ad");
    EXPECT_EQ(map.map().route({points}).algorithm, Algorithm::index);
    const TempFolder folder;
    for (const std::string option : {"--shortest", "--all-shortest", "--trace=search.csv"}) {
        EXPECT_THAT(output_of(map.osm_route("ad", {option, "--format", "json"}, {folder.path()})),
                    HasSubstr(R"("algorithm":"astar")"));
        EXPECT_THAT(refusal_of(2, map.osm_route("ad", {option, "--algorithm", "index"}, {folder.path()})),
                    HasSubstr("cannot serve " + option.substr(0, option.find('='))));
    }
}

TEST(Index, AMapWithoutOneAnswersByAStar) {
    const SketchMap sketch(map_p());
    const Map map = without_index(sketch);
    const std::vector<Coordinate> points = sketch.sketch().points("ad");
    EXPECT_LT(map.info().bytes, sketch.map().info().bytes);
    EXPECT_EQ(map.route({points}).algorithm, Algorithm::astar);
    EXPECT_EQ(letters_of(map.route({points})), "abcd");
    const Options indexed{.algorithm = Algorithm::index};
    EXPECT_THAT(error_of(ErrorCode::bad_request,
                         [&] {
                             std::ignore = map.route({points, indexed});
                         }),
                HasSubstr("--no-index"));
    EXPECT_THAT(error_of(ErrorCode::bad_request,
                         [&] {
                             std::ignore = map.table({points, points, indexed});
                         }),
                HasSubstr("--no-index"));
}

/// Ferries of ten days each, one after another along the equator.
OsmData chain_of_ferries(int count) {
    OsmData data{{{1, grid_point(0, 0)}}};
    for (int i = 1; i <= count; ++i) {
        data.nodes.push_back({i + 1, grid_point(100.0 * i, 0)});
        data.ways.push_back({i, {i, i + 1}, "route=ferry|foot=yes|duration=240:00"});
    }
    return data;
}

TEST(Index, AWeightThatWouldOverflowIsAnErrorAndTheMapWorksWithoutIt) {
    constexpr int kFerries = 80;
    const TempFolder folder;
    PrepareOptions options{{folder.write("a.osm", chain_of_ferries(kFerries).xml())}, folder / "a.roads", {"foot"}};
    for (const std::optional<std::uint64_t> budget : kLabelBudgets) {
        options.label_bytes = budget;
        EXPECT_THAT(error_of(ErrorCode::bad_input, [&] { prepare(options); }), HasSubstr("--no-index"));
    }
    options.build_index = false;
    prepare(options);
    const Map map(options.output);
    const Pair ends{grid_point(0, 0), grid_point(100 * kFerries, 0)};
    const double seconds = map.route({{ends.from, ends.to}}).routes.front().cost.seconds;
    EXPECT_NEAR(seconds, kFerries * 240 * 3600.0, 100);
    // So many pairs would be worth an index of their own.
    EXPECT_EQ(map.batch(std::vector(300, ends)).back().seconds, seconds);
}

TEST(Index, IsExactUpToTheWeightsThatItRefuses) {
    int refused = 0;
    for (int ferries = 2; ferries <= 27; ++ferries) {
        const TempFolder folder;
        try {
            prepare({{folder.write("a.osm", chain_of_ferries(ferries).xml())}, folder / "a.roads", {"foot"}});
        } catch (const Error&) {
            ++refused;
            continue;
        }
        const Map map(folder / "a.roads");
        for (const double inset : {0, 30, 90})
            EXPECT_TRUE(route_by_all(map, {{grid_point(inset, 0), grid_point(100 * ferries - inset, 0)}})) << ferries;
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(0), testing::Lt(26)));
}

/// Ferries that zigzag east along the equator, each 1,000 km long. The last may lead back to the start.
OsmData long_ferries(int count, const std::string& duration, bool is_ring) {
    OsmData data;
    for (int i = 1; i <= count; ++i) {
        data.nodes.push_back({i, {i % 2 == 0 ? 4.5 : -4.5, 0.1 * i}});
        if (i < count || is_ring)
            data.ways.push_back({i, {i, i % count + 1}, "route=ferry|motorcar=yes|duration=" + duration});
    }
    return data;
}

TEST(Index, RefusesAnOverflowOnlyOnABestPath) {
    const TempFolder folder;
    const auto prepared_ring = [&](const OsmData& data, std::optional<std::uint64_t> budget) {
        prepare({.inputs = {folder.write("a.osm", data.xml())},
                 .output = folder / "a.roads",
                 .profiles = {"car"},
                 .label_bytes = budget});
        return Map(folder / "a.roads");
    };
    // Two long shortcuts together weigh too much in the first ring, and are too long in the second, but no best path
    // is.
    for (const auto& [count, duration] : {std::pair(16, "240:00"), {34, "20:00"}}) {
        OsmData data = long_ferries(count, duration, true);
        for (int node = 1; node <= count; ++node) {
            data.nodes.push_back({100 + node, moved(data.nodes[static_cast<std::size_t>(node - 1)].at, 50, 0)});
            data.ways.push_back({100 + node, {node, 100 + node}, "highway=service"});
        }
        const Map map = prepared_ring(data, 1ULL << 40);
        map.verify();
        for (int to = 1; to < count; to += 5)
            EXPECT_TRUE(route_by_all(map, {{data.nodes.front().at, data.nodes[static_cast<std::size_t>(to)].at}}));
    }
    for (const std::optional<std::uint64_t> budget : kLabelBudgets) {
        EXPECT_THAT(error_of(ErrorCode::bad_input, [&] { prepared_ring(long_ferries(100, "20:00", false), budget); }),
                    HasSubstr("40,000 km"));
    }
}

class RealIndex : public RealMapTest {};

// One textbook tree gives the weights of all the pairs that share its source. A* on each of them takes minutes.
TEST_P(RealIndex, EqualsTheTextbookOnTenThousandPairs) {
    const char* const thorough = std::getenv("OSMROUTE_THOROUGH");  // NOLINT(concurrency-mt-unsafe)
    const RoadMap map(MapFile::open(prepared(GetParam())));
    Dice dice(1);
    for (const ProfileMap& profile : map.profiles()) {
        const TurnGraph& graph = profile.graph();
        const auto index = profile.borrow_index_search();
        const auto astar = profile.borrow_search(Metric::fastest, Algorithm::astar);
        const bool is_thorough = thorough != nullptr && (thorough == profile.name() || thorough == std::string("all"));
        for (int tree = 0; tree < 10; ++tree) {
            const VertexId source = any_vertex(graph, dice);
            const Weights expected = textbook_dijkstra(graph, Metric::fastest, source);
            for (int pair = 0; pair < 1000; ++pair) {
                const VertexId target = pair % 5 == 1 ? a_few_turns_from(source, graph, dice) : any_vertex(graph, dice);
                ASSERT_EQ(index->weigh({{source}}, {{target}}), expected[target])
                    << profile.name() << " from vertex " << raw(source) << " to " << raw(target);
                if (pair > 1 && !is_thorough) continue;
                ASSERT_NO_FATAL_FAILURE(
                    expect_answers(*index, graph, {{source}}, {{target}}, astar->measure({{source}}, {{target}})))
                    << profile.name() << " from vertex " << raw(source) << " to " << raw(target);
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Real, RealIndex, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
