#include <gmock/gmock.h>

#include "support/json.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// A folder whose only map is that of a street in Sydney.
class RouteUsage : public testing::Test {
  protected:
    RouteUsage() { add_map("sydney.roads", "George Street", {-33.86, 151.21}); }

    void add_map(std::string_view file, const std::string& street, Coordinate origin) const {
        const Sketch sketch = Sketch("a ----- b   c - d", "cd", origin).ways("ab", "name=" + street);
        prepare_map({folder.write("input.osm", sketch.data().xml())}, folder / file);
    }

    Outcome osm_route(std::vector<std::string> words, std::vector<std::string> environment = {}) const {
        words.insert(words.begin(), "osm-route");
        return run(words, {folder.path(), std::move(environment)});
    }

    static constexpr const char* kFrom = "-33.86,151.21";
    static constexpr const char* kTo = "-33.86,151.211";
    TempFolder folder;
};

TEST_F(RouteUsage, PointsMayBeNegativeOrPastedAndOptionsStandAnywhere) {
    const std::string expected = output_of(osm_route({"--profile", "foot", kFrom, kTo}));
    EXPECT_THAT(expected, HasSubstr("George Street"));
    const std::vector<std::vector<std::string>> forms{{kFrom, kTo, "--profile", "foot"},
                                                      {kFrom, "--profile=foot", kTo},
                                                      {"--profile", "foot", "--", kFrom, kTo},
                                                      {"--profile", "foot", "-33.86,", "151.21", "-33.86,", "151.211"},
                                                      {"--profile", "foot", "-33.86, 151.21", "-33.86, +151.211"}};
    for (const auto& words : forms) EXPECT_EQ(output_of(osm_route(words)), expected);
}

TEST_F(RouteUsage, ABadCoordinateIsNamed) {
    for (const char* point :
         {"-33.86", "-33.86;151.21", "1,2,3", "-33.86,east", "nan,0", "0,inf", "1e999,0", "-33,86,151,21"}) {
        EXPECT_THAT(refusal_of(2, osm_route({kFrom, point})), AllOf(HasSubstr(point), HasSubstr("LAT,LON")));
    }
    EXPECT_THAT(refusal_of(2, osm_route({kFrom, "0,181"})), HasSubstr("-180 to 180"));
    EXPECT_THAT(refusal_of(2, osm_route({kFrom, "151.21,-33.86"})), AllOf(HasSubstr("swapped"), HasSubstr(kFrom)));
}

TEST_F(RouteUsage, NoRouteAndNoRoadHaveStatusOne) {
    EXPECT_THAT(refusal_of(1, osm_route({kFrom, "-33.86,151.214"})), HasSubstr("no route"));
    EXPECT_THAT(refusal_of(1, osm_route({"nearest", "0,0"})), AllOf(HasSubstr("0,0"), HasSubstr("151.21")));
    EXPECT_THAT(refusal_of(1, osm_route({kFrom, "-33.861,151.21", "--max-snap", "50"})), HasSubstr("50 m"));
    EXPECT_THAT(refusal_of(1, SketchMap(map_p()).osm_route("a", {"11.003,48"})), HasSubstr("swapped: try 48,11.003"));
}

TEST_F(RouteUsage, BadUsageNamesTheMistake) {
    const std::vector<std::pair<std::vector<std::string>, const char*>> mistakes{
        {{}, "two points"},
        {{kFrom}, "two points"},
        {{"Sydney", "Perth"}, "Sydney"},
        {{"nearest", kFrom, kTo}, "one point"},
        {{kFrom, kTo, "--fastest"}, "--fastest"},
        {{kFrom, kTo, "--profile"}, "--profile"},
        {{kFrom, kTo, "--profile", "horse"}, "horse"},
        {{kFrom, kTo, "--format", "kml"}, "geojson"},
        {{kFrom, kTo, "--heuristic", "best"}, "great-circle"},
        {{kFrom, kTo, "--max-snap", "-1"}, "--max-snap"},
        {{kFrom, kTo, "--all-shortest", "--limit", "0"}, "--limit"},
        {{kFrom, kTo, "--shortest", "--algorithm", "index"}, "index"},
        {{kFrom, kTo, "--trace", "a.png"}, ".svg"},
        {{kFrom, kTo, "--trace", "absent/a.csv"}, "absent/a.csv"}};
    for (const auto& [words, clue] : mistakes) EXPECT_THAT(refusal_of(2, osm_route(words)), HasSubstr(clue));
}

TEST_F(RouteUsage, ABadNumberIsToldItsTrueRangeAndADecimalComma) {
    const auto refusal = [&](const char* option, const char* value) {
        return refusal_of(2, osm_route({kFrom, kTo, option, value}));
    };
    const auto names_comma = HasSubstr("write decimals with a point");
    EXPECT_THAT(refusal("--height", "3,5"), AllOf(HasSubstr("above 0 and at most 20 metres, not '3,5'"), names_comma));
    EXPECT_THAT(refusal("--weight", "heavy"), AllOf(HasSubstr("at most 500 tonnes"), Not(names_comma)));
    EXPECT_THAT(refusal("--max-snap", "2,5"), names_comma);
    EXPECT_THAT(refusal("--alternatives", "2,5"), AllOf(HasSubstr("whole number"), Not(names_comma)));
    EXPECT_THAT(refusal_of(2, osm_route({"isochrone", kFrom, "--minutes", "2e6"})), HasSubstr("at most 1440 minutes"));
    EXPECT_THAT(refusal_of(2, osm_route({"isochrone", kFrom, "--km", "1,far"})), HasSubstr("such as 5,10, not 'far'"));
    EXPECT_THAT(output_of(osm_route({kFrom, kTo, "--height", "20"})), HasSubstr("George Street"));
}

TEST_F(RouteUsage, AnOptionWithoutItsValueSaysWhatItNeeds) {
    const std::vector<std::pair<const char*, const char*>> mistakes{
        {"osm-route 0,0 0,1 --alternatives", "--alternatives needs a value after it, as in --alternatives N"},
        {"osm-route 0,0 0,1 --algorithm", "as in --algorithm auto|astar|dijkstra|index"},
        {"osm-route 0,0 0,1 --map --shortest", "as in --map MAP"},
        {"osm-route 0,0 0,1 --height --format=json", "as in --height METRES"},
        {"osm-route isochrone 0,0 --kilometres", "as in --km N,..."},
        {"osm-prep input.osm -qo", "as in --output MAP"},
        {"osm-prep input.osm -o -q", "as in --output MAP"}};
    for (const auto& [line, clue] : mistakes)
        EXPECT_THAT(refusal_of(2, run_shell(line, {folder.path()})), HasSubstr(clue));
}

TEST_F(RouteUsage, TheMapIsTheNamedOneThenTheVariablesThenTheOneThatCovers) {
    add_map("perth.roads", "Hay Street", {-31.95, 115.86});
    EXPECT_THAT(output_of(osm_route({kFrom, kTo})), HasSubstr("George Street"));
    EXPECT_THAT(output_of(osm_route({"nearest", "-31.95,115.86"})), HasSubstr("Hay Street"));
    EXPECT_THAT(refusal_of(2, osm_route({"0,0", "0,1"})), HasSubstr("perth.roads, sydney.roads"));

    add_map("newer.roads", "Pitt Street", {-33.86, 151.21});
    EXPECT_THAT(refusal_of(2, osm_route({kFrom, kTo})),
                AllOf(HasSubstr("newer.roads, sydney.roads"), Not(HasSubstr("perth"))));
    EXPECT_THAT(output_of(osm_route({kFrom, kTo}, {"OSM_ROUTE_MAP=newer.roads"})), HasSubstr("Pitt Street"));
    EXPECT_THAT(output_of(osm_route({kFrom, kTo, "--map", "sydney.roads"}, {"OSM_ROUTE_MAP=newer.roads"})),
                HasSubstr("George Street"));
}

TEST_F(RouteUsage, EachProgramSaysHowItIsToldItsMap) {
    add_map("perth.roads", "Hay Street", {-31.95, 115.86});
    EXPECT_THAT(refusal_of(2, osm_route({"0,0", "0,1"})), HasSubstr("choose one with --map"));
    for (const char* line : {"osm-prep info", "osm-prep verify", "osm-bench"}) {
        EXPECT_THAT(refusal_of(2, run_shell(line, {folder.path()})), HasSubstr("choose one with an argument"));
        EXPECT_THAT(refusal_of(2, run_shell(line)), HasSubstr("name one with an argument"));
    }
}

TEST_F(RouteUsage, AMissingMapSaysHowToMakeOne) {
    EXPECT_THAT(refusal_of(2, run({"osm-route", kFrom, kTo})), HasSubstr("osm-prep"));
    for (const char* name : {"absent.roads", "input.osm", "."}) {
        EXPECT_THAT(refusal_of(2, osm_route({kFrom, kTo, "--map", name})),
                    AllOf(HasSubstr(name), HasSubstr("osm-prep")));
    }
}

TEST_F(RouteUsage, AFullDiskIsAnErrorAndLeavesNoHalfOfATrace) {
    const Outcome no_room = run({"osm-route", kFrom, kTo}, {.folder = folder.path(), .output_file = "/dev/full"});
    EXPECT_THAT(refusal_of(2, no_room), AllOf(HasSubstr("standard output"), HasSubstr("space")));

    const TempFolder empty;
    const Outcome no_trace = run({"osm-route", "--map", folder / "sydney.roads", "--trace", "a.svg", kFrom, kTo},
                                 {.folder = empty.path(), .largest_file = 300});
    EXPECT_THAT(refusal_of(2, no_trace), AllOf(HasSubstr("a.svg"), HasSubstr("space")));
    EXPECT_THAT(names_in(empty.path()), IsEmpty());
}

TEST(Programs, ShowTheirHelpAndVersion) {
    for (const std::string program : {"osm-prep", "osm-route", "osm-bench"}) {
        EXPECT_THAT(output_of(run({program, "--help"})), HasSubstr("Usage:\n  " + program));
        EXPECT_THAT(output_of(run({program, "--version"})), StartsWith(program + ' ' + std::string(version())));
    }
}

TEST(Programs, SayThatNearestListsPlaces) {
    EXPECT_THAT(output_of(run({"osm-route", "--help"})), HasSubstr("How many places nearest lists"));
}

TEST(OsmBench, ReportsQueriesAndSettledVertices) {
    const SketchMap map(map_x());
    const Json report(
        output_of(run({"osm-bench", map.map_file(), "--benchmark_min_time=0.001", "--benchmark_format=json"})));
    std::vector<std::string> names;
    for (const Json& benchmark : report["benchmarks"].items()) {
        names.push_back(benchmark["name"].text());
        EXPECT_TRUE(benchmark.has("queries") && benchmark.has("settled")) << names.back();
    }
    EXPECT_THAT(names, testing::IsSupersetOf({"search/dijkstra", "search/astar", "route/astar"}));
    EXPECT_THAT(refusal_of(2, run({"osm-bench", "absent.roads"})), HasSubstr("absent.roads"));
}

}  // namespace
}  // namespace osmroute::test
