#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/rules.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The ids of a, b, c and d are 97 to 100.
class LiveSpeeds : public testing::Test {
  protected:
    UpdateReport update(std::string_view rows, std::vector<std::string> profiles = {}) {
        UpdateReport report = update_speeds({map_.map_file(), folder_.write("speeds.csv", rows), std::move(profiles)});
        Map(map_.map_file()).verify();
        return report;
    }
    [[nodiscard]] Outcome run_update(std::string_view rows, const Surroundings& surroundings = {}) const {
        return run({"osm-prep", "update", map_.map_file(), "--speeds", folder_.write("speeds.csv", rows)},
                   surroundings);
    }
    [[nodiscard]] std::optional<RouteResult> route(std::string_view stops, const Options& options = {}) const {
        return route_by_all(Map(map_.map_file()), {map_.sketch().points(stops), options});
    }
    [[nodiscard]] double seconds(std::string_view stops, const Options& options = {}) const {
        return route(stops, options).value().routes.front().cost.seconds;
    }

    TempFolder folder_;
    SketchMap map_{map_p()};
    std::string original_ = read_file(map_.map_file());
};

TEST_F(LiveSpeeds, ChangeOneDirectionForThoseWhoDrive) {
    const double back = seconds("ba");
    const double walk = seconds("ab", {"foot"});
    EXPECT_THAT(update("97,98,3.6\n").profiles, ElementsAre("car", "truck"));
    EXPECT_NEAR(seconds("ab"), 100, 0.5);
    EXPECT_EQ(seconds("ba"), back);
    EXPECT_EQ(seconds("ab", {"foot"}), walk);
    EXPECT_LT(map_.route("ab").cost.seconds, 50) << "a map that is open keeps its speeds";
}

TEST_F(LiveSpeeds, AreCappedByTheProfile) {
    update("97,98,180\n");
    EXPECT_NEAR(seconds("ab"), 2, 0.05);
    EXPECT_NEAR(seconds("ab", {"truck"}), 4, 0.05);
}

TEST_F(LiveSpeeds, ZeroClosesOneDirection) {
    EXPECT_EQ(update("from,to,speed\n98,99,0\n").closed, 1);
    for (const Options& options :
         {Options{}, Options{.shortest = true}, under({.height = 1}), departing("2027-03-01T08:00")}) {
        EXPECT_EQ(letters_of(route("ad", options)), "abefcd");
        EXPECT_EQ(letters_of(route("da", options)), "dcba");
    }
    const Explanation why =
        Map(map_.map_file()).explain({map_.sketch().at('a'), map_.sketch().at('d'), map_.sketch().way_id("bc")});
    ASSERT_FALSE(why.obstacles.empty()) << why.summary;
    EXPECT_EQ(why.obstacles.front().kind, Obstacle::Kind::live_closure);
}

TEST_F(LiveSpeeds, EachUpdateReplacesTheLastAndAnEmptyOneRestoresTheMap) {
    update("98,99,0\n", {"car", "bike"});
    EXPECT_EQ(letters_of(route("ad", {"bike"})), "abefcd");
    update("97,98,5\n");
    EXPECT_EQ(letters_of(route("ad")), "abcd");
    EXPECT_EQ(letters_of(route("ad", {"bike"})), "abcd");
    for (const char* empty : {"", "from_osm_node,to_osm_node,km/h\n"}) {
        update("98,99,0\n");
        update(empty);
        EXPECT_TRUE(read_file(map_.map_file()) == original_) << empty;
    }
}

TEST_F(LiveSpeeds, UnknownAndBadRowsAreCountedAndShown) {
    const char* const rows = "97,98,50\n97,99,20\n98,99,-1\n98,99,fast\nb,c,5\n97,98,3.6\n";
    const UpdateReport report = update(rows);
    EXPECT_EQ(std::tuple(report.segments, report.unknown.count, report.bad.count), std::tuple(1, 1, 3));
    EXPECT_NEAR(seconds("ab"), 100, 0.5) << "the last row for a segment counts";
    const Outcome outcome = run_update(rows);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("line 2: 97 to 99"), HasSubstr("line 4: the speed 'fast'")));
}

TEST_F(LiveSpeeds, AFailedUpdateLeavesTheMapAsItWas) {
    EXPECT_THAT(refusal_of(2, run_update("1,2,50\n2,3,50\n")), HasSubstr("for another map"));
    EXPECT_THAT(refusal_of(2, run_update("97,98,fast\n")), HasSubstr("has no row"));
    EXPECT_THAT(refusal_of(2, run_update("from,to,mph\n97,98,5\n")), HasSubstr("order and unit"));
    EXPECT_THAT(refusal_of(2, run_update("97,98,5\n", {.largest_file = 1000})), HasSubstr("test.roads"));
    EXPECT_THAT(refusal_of(2, run({"osm-prep", "update", map_.map_file()})), HasSubstr("--speeds"));
    EXPECT_TRUE(read_file(map_.map_file()) == original_);
    EXPECT_THAT(names_in(map_.map_file().parent_path()), ElementsAre("test.osm", "test.roads"));
}

TEST_F(LiveSpeeds, EveryAlgorithmStaysExactWhenSpeedsRise) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const OsmData data = random_map({.seed = seed, .side = 12});
        const TestMap town(data);
        Dice dice(seed);
        std::string rows;
        for (const OsmWay& way : data.ways) {
            if (!dice.chance(0.4)) continue;
            rows += std::to_string(way.nodes[0]) + ',' + std::to_string(way.nodes[1]) + ',' +
                    dice.pick(std::array{"0", "3", "150", "400"}) + '\n';
        }
        update_speeds({town.map_file(), folder_.write("town.csv", rows)});
        const Map map(town.map_file());
        map.verify();
        int routed = 0;
        for (int i = 0; i < 150; ++i) {
            const Extent box = map.info().extent;
            const Options options = i % 3 == 0 ? under({.height = 2}, "truck") : Options{};
            routed += route_by_all(map, {{dice.point_in(box), dice.point_in(box)}, options}) ? 1 : 0;
        }
        EXPECT_GT(routed, 30);
    }
}

}  // namespace
}  // namespace osmroute::test
