#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "services/road_map.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

class OsmPrep : public testing::Test {
  protected:
    OsmPrep() { folder.write("town.osm", map_p().data().xml()); }

    Outcome osm_prep(std::vector<std::string> words) const {
        words.insert(words.begin(), "osm-prep");
        return run(words, {folder.path()});
    }

    TempFolder folder;
};

TEST_F(OsmPrep, WritesOneFileIntoTheCurrentFolderForCarBikeAndFoot) {
    output_of(osm_prep({helsinki()}));
    EXPECT_THAT(names_in(folder.path()), ElementsAre("helsinki.roads", "town.osm"));
    const auto named = [](const char* name) { return Field(&ProfileInfo::name, name); };
    EXPECT_THAT(Map(folder / "helsinki.roads").info().profiles,
                ElementsAre(named("car"), named("bike"), named("foot")));
}

TEST_F(OsmPrep, TheCommandInTheSummaryWorks) {
    folder.write("paths.osm", Sketch("a - b - c", "", {-33, -70}).ways("ab bc", "highway=footway").data().xml());
    folder.write("street.osm", Sketch("a - b", "a>b").data().xml());
    const std::vector<std::vector<std::string>> commands{
        {helsinki()},
        {"paths.osm"},
        {"street.osm"},
        {"town.osm", "--profile", "bike"},
        {"town.osm", "--profile", "truck,foot", "-o", "Bob's $town.roads"}};
    for (const auto& words : commands) {
        const std::string summary = output_of(osm_prep(words));
        const std::string route = output_of(run_shell(summary.substr(summary.rfind("osm-route ")), {folder.path()}));
        EXPECT_THAT(route, ContainsRegex("[1-9][0-9.]* k?m")) << summary;
    }
}

TEST_F(OsmPrep, TheSummaryAndInfoSayWhatWasSkipped) {
    folder.write("town.osm", map_p().ways("dyz").restriction("ab b zz", "restriction=no_left_turn").data().xml());
    const auto says_so = AllOf(ContainsRegex("4 +roads"), ContainsRegex("2 +missing nodes"),
                               ContainsRegex("1 +turn restriction with an absent member"), HasSubstr("foot"));
    EXPECT_THAT(output_of(osm_prep({"town.osm"})), says_so);
    EXPECT_THAT(output_of(osm_prep({"info", "town.roads"})), says_so);
}

TEST_F(OsmPrep, QuietPrintsNothing) {
    const Outcome outcome = osm_prep({"--quiet", "--no-index", "town.osm"});
    EXPECT_EQ(output_of(outcome) + outcome.err, "");
    EXPECT_FALSE(Map(folder / "town.roads").info().profiles.front().has_index);
}

TEST_F(OsmPrep, GivesTheSameBytesForAnyNumberOfThreads) {
    for (const std::string threads : {"1", "2", "7"}) {
        // glibc then fills fresh memory with another byte each time, which shows any that is written uninitialised.
        output_of(run({"osm-prep", helsinki(), "--threads", threads, "-o", threads + ".roads"},
                      {folder.path(), {"MALLOC_PERTURB_=" + threads}}));
        EXPECT_TRUE(read_file(folder / (threads + ".roads")) == read_file(folder / "1.roads")) << threads;
    }
}

TEST_F(OsmPrep, VerifyTellsASoundMapFromADamagedOne) {
    output_of(osm_prep({"town.osm"}));
    EXPECT_THAT(output_of(osm_prep({"verify", "town.roads"})), HasSubstr("sound"));
    folder.write("town.roads", replaced(read_file(folder / "town.roads"), "befc", "beef"));
    for (const char* command : {"verify", "info"}) {
        EXPECT_THAT(refusal_of(2, osm_prep({command, "town.roads"})), HasSubstr("damaged"));
    }
}

TEST_F(OsmPrep, ExportWritesTheGraphThatTheSearchesRunOn) {
    const SketchMap sketch(map_x().restriction("sx ex eEs", "restriction=no_u_turn"));
    output_of(osm_prep({"export", sketch.map_file(), "--profile", "bike", "--dimacs", "x"}));
    const RoadMap map(MapFile::open(sketch.map_file()));
    const TurnGraph& graph = map.profile("bike").graph();
    std::string arcs = fmt::format("p sp {} {}\n", graph.vertex_count(), graph.arc_count());
    for (const VertexId tail : graph.edges.ids()) {
        for (const Arc& arc : graph.out(tail))
            arcs += fmt::format("a {} {} {}\n", raw(tail) + 1, raw(arc.other_end) + 1, arc.weight);
    }
    EXPECT_THAT(read_file(folder / "x.gr"), testing::EndsWith(arcs));
    const std::string points = read_file(folder / "x.co");
    EXPECT_THAT(points, HasSubstr(fmt::format("p aux sp co {}\n", graph.vertex_count())));
    EXPECT_THAT(points, ContainsRegex(fmt::format("\nv {} 110[0-9]{{5}} 479[0-9]{{5}}\n$", graph.vertex_count())));
}

TEST_F(OsmPrep, BadUsageOrInputNamesTheMistakeAndWritesNothing) {
    folder.write("page.pbf", "<html><body>Not found</body></html>");
    folder.write("cut.pbf", read_file(helsinki()).substr(0, 100'000));
    const std::vector<std::pair<std::vector<std::string>, const char*>> mistakes{
        {{}, "OSM file"},
        {{"absent.pbf"}, "absent.pbf does not exist"},
        {{"."}, "folder"},
        {{"page.pbf"}, "HTML"},
        {{"cut.pbf"}, "cut off"},
        {{"town.osm", "--profile", "horse"}, "car, bike, foot, truck"},
        {{"town.osm", "--profile", "absent.toml"}, "absent.toml"},
        {{"town.osm", "--threads", "many"}, "--threads"},
        {{"town.osm", "-o", "town.osm"}, "both the input and the map"},
        {{"town.osm", "-o", "cut.pbf"}, "left alone"},
        {{"info", "absent.roads"}, "absent.roads"},
        {{"export", "town.roads"}, "--dimacs"}};
    for (const auto& [words, clue] : mistakes) EXPECT_THAT(refusal_of(2, osm_prep(words)), HasSubstr(clue));
    EXPECT_THAT(names_in(folder.path()), ElementsAre("cut.pbf", "page.pbf", "town.osm"));
}

TEST_F(OsmPrep, OnlyBuildingOffersAFileInPlaceOfAnUnknownProfile) {
    EXPECT_THAT(refusal_of(2, osm_prep({"profile", "van"})),
                testing::EndsWith("'van'; choose from car, bike, foot, truck\n"));
    EXPECT_THAT(refusal_of(2, osm_prep({"town.osm", "--profile", "van"})), HasSubstr("truck, or name a .toml file"));
}

TEST_F(OsmPrep, ACopiedProfileCanBeChangedAndIsKeptInTheMap) {
    const std::string car = output_of(osm_prep({"profile", "car"}));
    folder.write("van.toml", replaced(car, "closed_by = [", R"(closed_by = ["flood_prone=yes", )"));
    folder.write("town.osm", map_p().ways("bc", "flood_prone=yes").data().xml());
    output_of(osm_prep({"town.osm", "--profile", "van.toml"}));
    std::filesystem::remove(folder / "van.toml");
    EXPECT_EQ(letters_of(route_by_all(Map(folder / "town.roads"), {map_p().points("ad")})), "abefcd");
}

TEST_F(OsmPrep, AMistakeInAProfileIsReportedWithItsKeyAndLine) {
    const std::string car(built_in_profile("car"));
    const std::vector<std::array<const char*, 3>> mistakes{
        {"top_speed =", "top_sped =", "top_sped"},
        {"top_speed =", "top_speed = \"fast\" #", "top_speed"},
        {"top_speed =", "top_speed = nan #", "top_speed"},
        {"top_speed =", "top_speed", "top_speed"},
        {"travel =", "travel = \"flying\" #", "travel"},
        {"closed_by = [", "closed_by = [\"toll\", ", "closed_by"},
        {"height =", "height = -1 #", "vehicle.height"},
        {"primary = {", "primary = { speed = 0 } #", "roads.primary.speed"},
        {"primary = {", "primary = { cost = 2 } #", "roads.primary"},
        {"other =", "other = \"open\" #", "barriers.other"}};
    for (const auto& [right, wrong, key] : mistakes) {
        const auto line = 1 + std::ranges::count(car.substr(0, car.find(right)), '\n');
        folder.write("own.toml", replaced(car, right, wrong));
        EXPECT_THAT(refusal_of(2, osm_prep({"town.osm", "--profile", "own.toml"})),
                    AllOf(HasSubstr(fmt::format("own.toml, line {}:", line)), HasSubstr(key)));
    }
}

}  // namespace
}  // namespace osmroute::test
