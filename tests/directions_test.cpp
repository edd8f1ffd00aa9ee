#include <fmt/core.h>
#include <gmock/gmock.h>

#include "format/words.hpp"
#include "services/route.hpp"
#include "services/sample.hpp"
#include "support/json.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<Step> steps_of(const Sketch& sketch, std::string_view stops, const char* profile = "car") {
    return SketchMap(sketch).route(stops, {profile}).legs.front().steps;
}

/// What is said between the start and the end, as "type modifier: sentence".
std::vector<std::string> said(const Sketch& sketch, std::string_view stops, const char* profile = "car") {
    std::vector<std::string> lines;
    for (const Step& step : steps_of(sketch, stops, profile)) {
        if (step.type == ManeuverType::depart || step.type == ManeuverType::arrive) continue;
        lines.push_back(fmt::format("{} {}: {}", word_for(step.type), word_for(*step.modifier), instruction(step)));
    }
    return lines;
}

Sketch crossroads() {
    return Sketch(R"(
            n

        w   x   e

            s)")
        .ways("wxe", "name=High Street|ref=A 1;B 2")
        .ways("nxs", "name=Mill Lane");
}

TEST(Directions, NameTurnsAndSayNothingOfGoingStraightOn) {
    EXPECT_THAT(said(crossroads(), "we"), IsEmpty());
    EXPECT_THAT(said(crossroads(), "wn"), ElementsAre("turn left: Turn left onto Mill Lane"));
    EXPECT_THAT(said(crossroads(), "se"), ElementsAre("turn right: Turn right onto High Street (A 1; B 2)"));
    EXPECT_EQ(instruction(steps_of(crossroads(), "se").front()), "Head north on Mill Lane");
}

TEST(Directions, TellTheSideOfTheDestination) {
    const Sketch sketch("     1\na - - - - b\n     2", "ab");
    EXPECT_EQ(instruction(steps_of(sketch, "a1").back()), "Arrive at your destination on the left");
    EXPECT_EQ(instruction(steps_of(sketch, "a2").back()), "Arrive at your destination on the right");
    EXPECT_EQ(instruction(steps_of(sketch, "ab").back()), "Arrive at your destination");
}

TEST(Directions, ARoadEndsOnlyForOneWhoHasPassedASideRoad) {
    const Sketch sketch("    p   n\na   b   c\n        s", "abc bp ncs");
    EXPECT_THAT(said(sketch, "as"), ElementsAre("end of road right: At the end of the road, turn right onto ncs"));
    EXPECT_THAT(said(sketch, "bs"), ElementsAre("turn right: Turn right onto ncs"));
}

TEST(Directions, ABendIsSilentUnlessAStreetGoesStraightOn) {
    Sketch sketch("a - b - c\n\n    d", "abd bc");
    EXPECT_THAT(said(sketch, "ad"), ElementsAre("continue right: Turn right to stay on abd"));
    EXPECT_THAT(said(sketch.ways("bc", "highway=service"), "ad"), IsEmpty());
}

TEST(Directions, TellOfANewNameUnlessItIsBrief) {
    EXPECT_THAT(said(Sketch("a - b - c", "ab bc"), "ac"), ElementsAre("new name straight: Continue onto bc"));
    EXPECT_THAT(said(Sketch("a - bc - d", "ab bc cd"), "ad"), ElementsAre("new name straight: Continue onto cd"));
    EXPECT_THAT(said(Sketch("a - b  c - d", "bc").ways("ab cd", "name=Quay"), "ad"), IsEmpty());
    EXPECT_THAT(said(Sketch("a - b - c", "ab").ways("bc", "name="), "ac"), IsEmpty());
}

Sketch fork_in_road() { return Sketch("                c\na - - - b\n                d", "ab bc bd"); }

TEST(Directions, Forks) {
    EXPECT_THAT(said(fork_in_road(), "ac"), ElementsAre("fork slight left: Keep left at the fork onto bc"));
    EXPECT_THAT(said(fork_in_road(), "ad"), ElementsAre("fork slight right: Keep right at the fork onto bd"));
    EXPECT_THAT(said(fork_in_road().ways("ab bc", "highway=primary|name=Main"), "ac"), IsEmpty());
}

Sketch motorway() {
    return Sketch(R"(
        a - - - b - - - - - - - - - - - c - - - d
                        e       f
                    g   h       i   j)")
        .ways("a>b", "highway=motorway|name=|ref=M1")
        .ways("b>cd", "highway=motorway|name=|ref=M1")
        .ways("b>eh", "highway=motorway_link|name=|destination=Leeds;York|destination:ref=A64")
        .ways("i>fc", "highway=motorway_link|name=")
        .ways("ghij", "name=Moor Road")
        .node('b', "highway=motorway_junction|ref=44");
}

TEST(Directions, RampsExitsAndMerges) {
    EXPECT_THAT(said(motorway(), "ad"), IsEmpty());
    EXPECT_THAT(said(motorway(), "ag"),
                ElementsAre("off ramp slight right: Take exit 44 on the right towards A64: Leeds, York",
                            "turn right: Turn right onto Moor Road"));
    EXPECT_THAT(said(motorway(), "gd"),
                ElementsAre("on ramp left: Take the ramp on the left", "merge slight left: Merge left onto M1"));
}

Sketch ring(std::string_view way, std::string_view name = "", std::string_view arms = "na wb sc ed") {
    return Sketch(R"(
                n

                a
        w     b   d     e
                c

                s)",
                  arms)
        .ways(way, fmt::format("junction=roundabout|name={}", name));
}

TEST(Roundabouts, CountExits) {
    EXPECT_THAT(said(ring("abcda"), "sw"), ElementsAre("roundabout right: At the roundabout, take the 3rd exit onto wb",
                                                       "exit roundabout right: Leave the roundabout onto wb"));
    EXPECT_EQ(steps_of(ring("abcda"), "se")[1].exit, 1);
    EXPECT_EQ(steps_of(ring("abcda").ways("ed", "oneway=yes"), "sw")[1].exit, 2);
    EXPECT_EQ(instruction(steps_of(ring("abcda"), "sa")[1]), "Enter the roundabout");
    EXPECT_THAT(said(ring("abcda"), "cn"), ElementsAre("exit roundabout right: Leave the roundabout onto na"));
}

TEST(Roundabouts, TurnClockwiseWhereTrafficKeepsLeft) {
    const Step step = steps_of(ring("adcba", "", "wb sc"), "sw")[1];
    EXPECT_EQ(step.exit, 1);
    EXPECT_EQ(step.modifier, Modifier::left);
    EXPECT_TRUE(step.drives_on_left);
}

TEST(Roundabouts, ANamedOneIsARotaryAndOneLineOfText) {
    const Sketch sketch = ring("abcda", "Star Circus");
    EXPECT_THAT(said(sketch, "sn"), ElementsAre("rotary right: At Star Circus, take the 2nd exit onto na",
                                                "exit rotary right: Leave the roundabout onto na"));
    EXPECT_THAT(output_of(SketchMap(sketch).osm_route("sn")),
                AllOf(HasSubstr("241 m  At Star Circus"), Not(HasSubstr("Leave"))));
    EXPECT_THAT(said(sketch, "sn", "foot"), testing::Each(Not(HasSubstr("exit"))));
}

/// The sketch with its distances from the first stop scaled, for junctions that are smaller than a column.
std::vector<Step> steps_when_shrunk(const Sketch& sketch, double scale, std::string_view stops) {
    OsmData data = sketch.data();
    const Coordinate centre = sketch.at(stops.front());
    const auto shrunk = [&](Coordinate at) {
        return Coordinate{centre.lat + (at.lat - centre.lat) * scale, centre.lon + (at.lon - centre.lon) * scale};
    };
    for (OsmNode& node : data.nodes) node.at = shrunk(node.at);
    return TestMap(data).map().route({{centre, shrunk(sketch.at(stops.back()))}}).routes[0].legs[0].steps;
}

TEST(Roundabouts, ASmallOneAtACrossroadsIsATurn) {
    const std::vector<Step> steps = steps_when_shrunk(ring("abcda"), 0.2, "sw");
    ASSERT_EQ(steps.size(), 3U);
    EXPECT_EQ(steps[1].type, ManeuverType::roundabout_turn);
    EXPECT_EQ(instruction(steps[1]), "At the roundabout, turn left onto wb");
    EXPECT_THAT(said(crossroads().node('x', "highway=mini_roundabout"), "wn"),
                ElementsAre("roundabout turn left: At the roundabout, turn left onto Mill Lane"));
}

TEST(JoinedManeuvers, ADualCarriagewaysUTurn) {
    const Sketch sketch = Sketch("  cd\n\n  be\n\n  af", "be").ways("a>bc d>ef", "name=Broadway");
    EXPECT_THAT(said(sketch, "af"), ElementsAre("continue uturn: Make a U-turn and go back along Broadway"));
}

TEST(JoinedManeuvers, ASlipLane) {
    Sketch sketch("a - b x - e\n      c\n\n      s");
    sketch.ways("abxe xcs", "highway=primary").ways("b>c", "highway=primary_link|name=");
    EXPECT_THAT(said(sketch, "as"), ElementsAre("turn right: Turn right onto xcs"));
}

TEST(JoinedManeuvers, AStaggeredCrossing) {
    const Sketch sketch = Sketch("     n\n\nw   ab   e\n\n    s", "wabe").ways("sa bn", "name=Mill Lane");
    EXPECT_EQ(steps_of(sketch, "sn").size(), 4U);
    EXPECT_EQ(steps_when_shrunk(sketch, 0.2, "sn").size(), 2U);
}

TEST(Directions, FerriesAndPushing) {
    const Sketch ferry = Sketch("a - b - c - d", "ab cd").ways("bc", "route=ferry|name=Sound Line|motor_vehicle=yes");
    EXPECT_THAT(said(ferry, "ad"), ElementsAre("notification straight: Take the ferry Sound Line",
                                               "notification straight: Continue onto cd"));
    const Sketch footway = Sketch("a - bc - d", "ab cd").ways("bc", "highway=footway|name=");
    EXPECT_THAT(said(footway, "ad", "bike"),
                ElementsAre("notification straight: Continue onto the footpath, pushing the bike",
                            "notification straight: Continue onto cd"));
}

TEST(Directions, UnnamedWaysAreCalledWhatTheyAre) {
    EXPECT_THAT(said(crossroads().ways("nxs", "name="), "wn"), ElementsAre("turn left: Turn left"));
    EXPECT_THAT(said(crossroads().ways("nxs", "name=|highway=footway|footway=crossing"), "wn", "foot"),
                ElementsAre("turn left: Turn left onto the crossing"));
    EXPECT_THAT(said(Sketch("a - bc - d", "ab cd").ways("bc", "highway=steps|name="), "ad", "foot"),
                ElementsAre("new name straight: Take the steps", "new name straight: Continue onto cd"));
}

TEST(StepJson, HasIntersectionsWithLanesAndClasses) {
    const Sketch sketch = Sketch("    n\n\nw   x   e\n\n    s", "xe s>x")
                              .ways("wx", "turn:lanes:forward=left¦left;through¦¦right")
                              .ways("xn", "toll=yes");
    const SketchMap map(sketch);
    const Json step = Json(output_of(map.osm_route("wn", {"--format", "json"})))["routes"][0]["legs"][0]["steps"][1];
    EXPECT_EQ(step["maneuver"]["instruction"].text(), "Turn left onto xn, using the 2 left lanes");
    const Json at = step["intersections"][0];
    EXPECT_THAT(at["bearings"].numbers(), ElementsAre(0, 90, 180, 270));
    EXPECT_EQ(at["in"].number(), 3);
    EXPECT_EQ(at["out"].number(), 0);
    EXPECT_EQ(at["classes"][0].text(), "toll");
    std::string entry;
    for (const Json& flag : at["entry"].items()) entry += flag.flag() ? 'y' : 'n';
    EXPECT_EQ(entry, "yynn");
    std::vector<std::string> lanes;
    for (const Json& lane : at["lanes"].items()) {
        lanes.emplace_back(lane["valid"].flag() ? "+" : "-");
        for (const Json& arrow : lane["indications"].items()) lanes.back() += " " + arrow.text();
    }
    EXPECT_THAT(lanes, ElementsAre("+ left", "+ left straight", "- none", "- right"));
    EXPECT_TRUE(map.route("xw").legs[0].steps[0].intersections[0].lanes.empty());
}

class RealDirections : public RealMapTest {};

TEST_P(RealDirections, CoverEachLegAndHaveWhatClientsRead) {
    const RoadMap map(MapFile::open(prepared(GetParam())));
    for (const char* profile : kProfiles) {
        const std::vector<Sample> samples = sample_streets(map.profile(profile).graph(), 40, 1);
        for (std::size_t i = 0; i < samples.size(); i += 2) {
            const Leg leg = find_route(map, {{samples[i].point, samples[i + 1].point}, {profile}}).routes[0].legs[0];
            std::size_t point = 0;
            double metres = 0;
            for (const Step& step : leg.steps) {
                ASSERT_EQ(step.first_point, std::exchange(point, step.last_point));
                metres += step.cost.metres;
                ASSERT_FALSE(step.intersections.empty());
                const Intersection& at = step.intersections.front();
                ASSERT_EQ(at.location, leg.geometry[step.first_point]);
                if (step.type == ManeuverType::depart || step.type == ManeuverType::arrive) continue;
                ASSERT_TRUE(step.modifier);
                ASSERT_TRUE(at.roads[at.out.value()].may_enter);
                ASSERT_NEAR(turn_degrees(at.roads[at.out.value()].bearing, step.bearing_after), 0, 1);
            }
            EXPECT_EQ(point + 1, leg.geometry.size());
            EXPECT_NEAR(metres, leg.cost.metres, 0.01);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Real, RealDirections, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
