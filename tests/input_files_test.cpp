#include <gmock/gmock.h>

#include <algorithm>

#include "support/convert.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The costs of many routes, which stand for a map whatever its ids are.
std::vector<double> fingerprint(const Map& map) {
    std::vector<double> costs;
    Dice dice(1);
    for (int i = 0; i < 60; ++i) {
        const Extent box = map.info().extent;
        const auto result = route_by_all(map, {{dice.point_in(box), dice.point_in(box)}, {dice.pick(kProfiles)}});
        const Cost cost = result ? result->routes.front().cost : Cost{};
        costs.insert(costs.end(), {cost.weight, cost.metres, cost.seconds});
    }
    return costs;
}

class InputFiles : public testing::Test {
  protected:
    Map import(const std::vector<std::filesystem::path>& inputs) const {
        return prepare_map(inputs, folder / "a.roads");
    }
    Map import_xml(const std::string& xml) const { return import({folder.write("a.osm", xml)}); }

    TempFolder folder;
};

class SameRoutes : public InputFiles {
  protected:
    OsmData town = random_map({});
    std::vector<double> expected = fingerprint(import_xml(town.xml()));
};

TEST_F(SameRoutes, FromEveryFormatUnderAnyName) {
    const std::vector<std::pair<const char*, const char*>> files{{"town.osm.pbf", "pbf"},
                                                                 {"sparse.pbf", "pbf,pbf_dense_nodes=false"},
                                                                 {"lz4.pbf", "pbf,pbf_compression=lz4"},
                                                                 {"raw.pbf", "pbf,pbf_compression=none"},
                                                                 {"bare.pbf", "pbf,add_metadata=false"},
                                                                 {"located.pbf", "pbf,locations_on_ways=true"},
                                                                 {"located.osm", "osm,locations_on_ways=true"},
                                                                 {"town.osm.gz", "osm.gz"},
                                                                 {"town.osm.bz2", "osm.bz2"},
                                                                 {"My Town (1).OSM.PBF", "pbf"},
                                                                 {"TOWN.OSM.GZ", "osm.gz"},
                                                                 {"map", "osm"}};
    for (const auto& [name, format] : files) {
        write_osm(town, folder / name, format);
        EXPECT_EQ(fingerprint(import({folder / name})), expected) << name;
    }
}

TEST_F(SameRoutes, InAnyOrder) {
    std::ranges::reverse(town.nodes);
    std::rotate(town.ways.begin(), town.ways.begin() + 40, town.ways.end());
    std::ranges::reverse(town.relations);
    const std::string backwards = OsmData{.relations = town.relations}.elements() +
                                  OsmData{.ways = town.ways}.elements() + OsmData{.nodes = town.nodes}.elements();
    EXPECT_EQ(fingerprint(import_xml(osm_xml(backwards))), expected);
    write_osm(town, folder / "unsorted.pbf", "pbf");
    EXPECT_EQ(fingerprint(import({folder / "unsorted.pbf"})), expected);
}

TEST_F(SameRoutes, WithEveryObjectTwice) {
    const Map map = import_xml(osm_xml(town.elements() + town.elements()));
    EXPECT_EQ(fingerprint(map), expected);
    EXPECT_EQ(map.info().import.repeated_objects, town.ways.size() + town.relations.size());
}

TEST_F(SameRoutes, FromOverlappingFiles) {
    OsmData south = town;
    OsmData north = town;
    south.ways.resize(town.ways.size() * 2 / 3);
    south.nodes.resize(town.nodes.size() * 2 / 3);
    north.ways.erase(north.ways.begin(), north.ways.begin() + std::ssize(town.ways) / 3);
    north.nodes.erase(north.nodes.begin(), north.nodes.begin() + std::ssize(town.nodes) / 3);
    write_osm(south, folder / "south.pbf", "pbf");
    EXPECT_EQ(fingerprint(import({folder.write("north.osm", north.xml()), folder / "south.pbf"})), expected);
}

TEST_F(SameRoutes, WithNegativeAndHugeIds) {
    using Renumbering = std::int64_t (*)(std::int64_t);
    const std::array<Renumbering, 3> renumberings{[](std::int64_t id) { return -id; },
                                                  [](std::int64_t id) { return id % 2 == 0 ? id / 2 : -(id + 1) / 2; },
                                                  [](std::int64_t id) { return id << 33; }};
    for (const Renumbering renumber : renumberings) {
        OsmData data = town;
        for (OsmNode& node : data.nodes) node.id = renumber(node.id);
        for (OsmWay& way : data.ways) {
            way.id = renumber(way.id);
            std::ranges::transform(way.nodes, way.nodes.begin(), renumber);
        }
        for (OsmRelation& relation : data.relations) {
            for (OsmMember& member : relation.members) member.id = renumber(member.id);
        }
        EXPECT_EQ(fingerprint(import_xml(data.xml())), expected) << "where 5 becomes " << renumber(5);
        write_osm(data, folder / "a.pbf", "pbf");
        EXPECT_EQ(fingerprint(import({folder / "a.pbf"})), expected) << "where 5 becomes " << renumber(5);
    }
}

TEST_F(InputFiles, AWayIsCutAtItsMissingNodes) {
    const SketchMap map(Sketch("a - b   c - d", "mabncd"));
    EXPECT_EQ(map.path("ab"), "ab");
    EXPECT_EQ(map.path("dc"), "dc");
    EXPECT_EQ(map.path("ad"), kNoRoute);
    EXPECT_EQ(map.map().info().import.missing_nodes, 2U);
    EXPECT_EQ(map.map().info().import.clipped_ways, 1U);
}

TEST_F(InputFiles, DeletedObjectsDoNotExist) {
    const Sketch sketch = map_p().restriction("ab b befc", "restriction=no_right_turn");
    const auto path = [&](const OsmData& data, std::string_view stops) {
        return letters_of(route_by_all(import_xml(data.xml()), {sketch.points(stops)}));
    };
    EXPECT_EQ(path(sketch.data(), "ae"), "abcfe");
    for (const char* mark : {"action='delete'", "visible='false'"}) {
        OsmData data = sketch.data();
        data.relations.front().attributes = mark;
        EXPECT_EQ(path(data, "ae"), "abe") << mark;
        data.ways[1].attributes = mark;
        EXPECT_EQ(path(data, "ad"), "abefcd") << mark;
        std::ranges::find(data.nodes, 'e', &OsmNode::id)->attributes = mark;
        EXPECT_EQ(path(data, "ad"), kNoRoute) << mark;
    }
}

TEST_F(InputFiles, OfTwoFilesTheNewerVersionCounts) {
    OsmData older = map_p().data();
    OsmData newer = map_p().ways("bc", "access=no").data();
    older.ways[1].attributes = "version='1'";
    newer.ways[1].attributes = "version='2'";
    const Map map = import({folder.write("newer.osm", newer.xml()), folder.write("older.osm", older.xml())});
    EXPECT_EQ(letters_of(route_by_all(map, {map_p().points("ad")})), "abefcd");
}

class Refusal : public InputFiles {
  protected:
    /// Checks too that the message names the file, and that the older map is as it was.
    std::string of(const std::string& content) const {
        const std::filesystem::path input = folder.write("input.osm", map_p().data().xml());
        import({input});
        const std::string before = read_file(folder / "a.roads");
        write_file(input, content);
        std::string message = error_of(ErrorCode::bad_input, [&] { import({input}); });
        EXPECT_THAT(message, HasSubstr("input.osm"));
        EXPECT_TRUE(read_file(folder / "a.roads") == before);
        EXPECT_THAT(names_in(folder.path()), ElementsAre("a.roads", "input.osm"));
        return message;
    }

    static std::string as_format(const OsmData& data, const std::string& format) {
        const TempFolder scratch;
        write_osm(data, scratch / "file", format);
        return read_file(scratch / "file");
    }

    /// Map P, with a second version of its last node or way.
    static OsmData with_history(auto OsmData::*objects, const char* attributes) {
        OsmData data = map_p().data();
        (data.*objects).back().attributes = "version='1'";
        (data.*objects).push_back((data.*objects).back());
        (data.*objects).back().attributes = attributes;
        return data;
    }
};

TEST_F(Refusal, OfAHistoryFile) {
    const auto names_cause_and_fix = AllOf(HasSubstr("history"), HasSubstr("osmium time-filter"));
    EXPECT_THAT(of(as_format(map_p().data(), "osh.pbf")), names_cause_and_fix);
    EXPECT_THAT(of(with_history(&OsmData::ways, "version='2'").xml()), names_cause_and_fix);
    EXPECT_THAT(of(with_history(&OsmData::ways, "version='2' visible='false'").xml()), names_cause_and_fix);
    EXPECT_THAT(of(with_history(&OsmData::nodes, "version='2'").xml()), names_cause_and_fix);
}

TEST_F(Refusal, OfAChangeFile) {
    for (const char* format : {"osc", "osc.gz"}) {
        EXPECT_THAT(of(as_format(map_p().data(), format)), AllOf(HasSubstr("change file"), HasSubstr("apply-changes")));
    }
}

TEST_F(Refusal, OfAnOverpassReplyThatTimedOut) {
    const std::string remark = "<remark> runtime error: Query timed out in \"query\" after 26 seconds. </remark>";
    EXPECT_THAT(of(osm_xml(map_p().data().elements() + remark)), AllOf(HasSubstr("timed out"), HasSubstr("ask again")));
}

TEST_F(Refusal, OfACutOffDownload) {
    const OsmData town = random_map({});
    for (const std::string& whole : {town.xml(), as_format(town, "osm.gz"), as_format(town, "osm.bz2"),
                                     as_format(town, "pbf"), read_file(helsinki())}) {
        for (const std::size_t size : {whole.size() / 2, whole.size() - 3}) {
            EXPECT_THAT(of(whole.substr(0, size)), AllOf(HasSubstr("cut off"), HasSubstr("download it again")))
                << size << " of " << whole.size();
        }
    }
    EXPECT_THAT(of(""), AllOf(HasSubstr("empty"), HasSubstr("download it again")));
}

TEST_F(Refusal, OfAnErrorPage) {
    for (const char* page : {"<!DOCTYPE html>\n<html><body>404<br></body></html>", "<!doctype html><title>502</title>",
                             "<HTML><HEAD></HEAD></HTML>"}) {
        EXPECT_THAT(of(page), AllOf(HasSubstr("HTML"), HasSubstr("download it again")));
    }
}

TEST_F(Refusal, OfAFileWithoutRoads) {
    OsmData data = map_p().data();
    EXPECT_THAT(of(OsmData{.ways = data.ways}.xml()), HasSubstr("together with the nodes"));
    for (OsmWay& way : data.ways) way.tags = "building=yes";
    EXPECT_THAT(of(data.xml()), AllOf(HasSubstr("no roads"), HasSubstr("use an extract")));
}

}  // namespace
}  // namespace osmroute::test
