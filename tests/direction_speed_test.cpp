#include <gmock/gmock.h>

#include "profile/tag_values.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kAll = "car truck bike foot";
constexpr const char* kAgainstTheFlow = "push foot";

Sketch street(std::string_view tags) { return Sketch("a - b - c - d", "ab cd").ways("bc", tags); }

void expect_flow(std::string_view tags, std::string_view forward, std::string_view backward) {
    EXPECT_EQ(who_travels(street(tags), "ad"), forward) << tags;
    EXPECT_EQ(who_travels(street(tags), "da"), backward) << tags;
}

double kmh_on(std::string_view tags, const char* profile = "car", std::string_view stops = "bc") {
    const Cost cost = SketchMap(street(tags)).route(stops, {profile}).cost;
    return cost.metres / cost.seconds * 3.6;
}

TEST(OneWay, EverySpelling) {
    for (const char* tags : {"oneway=yes", "oneway=true", "oneway=1"}) expect_flow(tags, kAll, kAgainstTheFlow);
    expect_flow("oneway=-1", kAgainstTheFlow, kAll);
    expect_flow("oneway=no", kAll, kAll);
}

TEST(OneWay, OtherKeysStillFollowTheDrawnOrder) {
    expect_flow("oneway=-1|motorcar:backward=no", kAgainstTheFlow, "truck bike foot");
    expect_flow("oneway=-1|motorcar:forward=no", kAgainstTheFlow, kAll);
    EXPECT_EQ(kmh_on("oneway=-1|maxspeed:forward=10|maxspeed:backward=60", "car", "cb"), kmh_on("maxspeed=60"));
}

TEST(OneWay, IsLiftedForBikes) {
    for (const std::string lift : {"oneway:bicycle=no", "cycleway=opposite", "cycleway:left=opposite_lane",
                                   "cycleway=opposite_track", "cycleway:left=lane|cycleway:left:oneway=-1"}) {
        expect_flow("oneway=yes|" + lift, kAll, "bike foot");
    }
    expect_flow("oneway=-1|oneway:bicycle=no", "bike foot", kAll);
    expect_flow("oneway=yes|cycleway=lane", kAll, kAgainstTheFlow);
}

TEST(OneWay, IsImpliedByRoundaboutsAndMotorways) {
    for (const std::string tags : {"junction=roundabout", "junction=circular"}) {
        expect_flow(tags, kAll, kAgainstTheFlow);
        expect_flow(tags + "|oneway=no", kAll, kAll);
    }
    expect_flow("highway=motorway", "car truck", "");
    expect_flow("highway=motorway|oneway=no", "car truck", "car truck");
}

TEST(OneWay, ReversibleIsClosedAndAlternatingDelays) {
    expect_flow("oneway=reversible", kAgainstTheFlow, kAgainstTheFlow);
    expect_flow("oneway=alternating", kAll, kAll);
    for (const char* profile : {"car", "truck", "bike"}) {
        EXPECT_LT(kmh_on("oneway=alternating", profile), kmh_on("", profile)) << profile;
    }
    EXPECT_EQ(kmh_on("oneway=alternating", "foot"), kmh_on("", "foot"));
}

TEST(Speed, EverySpellingOfALimit) {
    const std::vector<std::pair<std::string, double>> limits{{"30 mph", 48.3},   {"30mph", 48.3}, {"50 km/h", 50},
                                                             {"10 knots", 18.5}, {"walk", 5},     {"RU:urban", 60},
                                                             {"DE:zone30", 30},  {"50;30", 30}};
    for (const auto& [value, kmh] : limits) {
        EXPECT_NEAR(parse_speed_limit(value).value(), kmh, 0.05) << value;
        for (const char* profile : {"car", "truck"}) {
            const double speed = kmh_on("highway=primary|maxspeed=" + value, profile);
            EXPECT_NEAR(speed, kmh_on("highway=primary|maxspeed=" + std::to_string(kmh), profile), 0.1) << value;
            EXPECT_LT(speed, kmh) << value;
        }
    }
}

TEST(Speed, ALimitThatSaysNothingGivesTheDefault) {
    for (const std::string value : {"none", "0", "signals", "fast!", "-30", "nan", "1e999"}) {
        EXPECT_EQ(kmh_on("maxspeed=" + value), kmh_on("")) << value;
    }
    EXPECT_GT(kmh_on("highway=motorway|maxspeed=none"), kmh_on("highway=motorway"));
}

TEST(Speed, AHighLimitDoesNotHurryBikesOrWalkers) {
    for (const char* profile : {"bike", "foot"}) EXPECT_EQ(kmh_on("maxspeed=100", profile), kmh_on("", profile));
}

TEST(TravelTime, CountsSurfaceClassAndSignals) {
    for (const char* profile : kProfiles) {
        EXPECT_LT(kmh_on("highway=primary|surface=mud", profile), kmh_on("highway=primary", profile)) << profile;
        EXPECT_GT(SketchMap(street("").node('b', "highway=traffic_signals")).route("ad", {profile}).cost.seconds,
                  SketchMap(street("")).route("ad", {profile}).cost.seconds)
            << profile;
    }
    for (const char* profile : {"car", "truck"}) EXPECT_GT(kmh_on("highway=primary", profile), kmh_on("", profile));
}

TEST(TravelTime, TurningAcrossTrafficTakesLongest) {
    const SketchMap right(map_x());
    const SketchMap left(map_x().ways("sx", "driving_side=left"));
    for (const char* profile : {"car", "truck", "bike"}) {
        EXPECT_LT(right.route("sn", {profile}).cost.seconds + 1, right.route("se", {profile}).cost.seconds);
        EXPECT_LT(right.route("se", {profile}).cost.seconds + 1, right.route("sw", {profile}).cost.seconds);
        EXPECT_LT(left.route("sw", {profile}).cost.seconds + 1, left.route("se", {profile}).cost.seconds);
    }
}

TEST(TravelTime, DriversKeepToTheMainRoadUnlessAskedForTheShortest) {
    const SketchMap map(Sketch(R"(
        a - b ------------------- c - d
              e --------------- f)",
                               "bc")
                            .ways("ab befc cd", "highway=primary"));
    for (const char* profile : {"car", "truck"}) {
        EXPECT_EQ(map.path("ad", {profile}), "abefcd");
        const Route shortest = map.route("ad", {.profile = profile, .shortest = true});
        EXPECT_EQ(letters_of(shortest), "abcd");
        EXPECT_EQ(shortest.cost.weight, shortest.cost.metres);
    }
}

TEST(Ferry, EverySpellingOfADurationIsSharedByLength) {
    const std::vector<std::pair<std::string, double>> durations{{"20", 1200},    {"00:20", 1200},   {"0:20:00", 1200},
                                                                {"PT20M", 1200}, {"26:00", 93'600}, {"P1DT2H", 93'600}};
    for (const auto& [value, seconds] : durations) {
        const SketchMap map(Sketch(R"(
            a - b ----------c
                d)",
                                   "bd")
                                .ways("abc", "route=ferry|duration=" + value));
        for (const char* profile : kProfiles) {
            const Route whole = map.route("ac", {profile});
            EXPECT_NEAR(whole.cost.seconds, seconds, 0.02) << value << ' ' << profile;
            EXPECT_EQ(whole.legs.front().steps.front().mode, TravelMode::ferry);
            EXPECT_NEAR(map.route("ba", {profile}).cost.seconds, seconds / 4, seconds / 5000)
                << value << ' ' << profile;
        }
    }
}

TEST(Ferry, WithoutADurationGoesAtAShipsSpeed) {
    for (const char* profile : kProfiles) {
        EXPECT_NEAR(kmh_on("route=ferry", profile), 20, 10) << profile;
        EXPECT_EQ(kmh_on("route=ferry|duration=soon", profile), kmh_on("route=ferry", profile)) << profile;
    }
}

std::vector<std::string> timed_rules(const SketchMap& map, std::string_view stops, const char* profile = "car") {
    return notices_of(map.route(stops, {profile}), Notice::Kind::conditional_rule);
}

TEST(TimedRules, ThePlainTagsHoldAndTheRouteListsTheRule) {
    const SketchMap map(map_p().ways("bc", "motor_vehicle:conditional=no @ (00:00-24:00)"));
    for (const char* profile : {"car", "truck"}) {
        EXPECT_EQ(map.path("ad", {profile}), "abcd");
        EXPECT_THAT(timed_rules(map, "ad", profile), ElementsAre(AllOf(HasSubstr("bc"), HasSubstr("00:00-24:00"))));
    }
    EXPECT_THAT(timed_rules(map, "ad", "foot"), IsEmpty());
    EXPECT_THAT(timed_rules(map, "ae"), IsEmpty());
    EXPECT_EQ(SketchMap(map_p().ways("bc", "access=no|access:conditional=yes @ (Jan-Dec)")).path("ad"), "abefcd");
}

TEST(TimedRules, AreListedForEverySubject) {
    for (const char* tags : {"oneway:conditional=-1 @ (Mo-Su)", "maxspeed:conditional=30 @ (Mo-Su)",
                             "maxweight:conditional=1 @ (Mo-Su)", "access:forward:conditional=no @ (Mo-Su)"}) {
        EXPECT_THAT(timed_rules(SketchMap(street(tags)), "ad"), ElementsAre(HasSubstr(tags)));
    }
    const SketchMap gate(street("").node('b', "barrier=gate|access:conditional=no @ (22:00-06:00)"));
    for (const char* profile : kProfiles) {
        EXPECT_THAT(timed_rules(gate, "ad", profile), ElementsAre(AllOf(HasSubstr("gate"), HasSubstr("22:00-06:00"))));
    }
}

TEST(TimedRules, ATimedBanIsListedOnlyWhereTheRouteMakesThatTurn) {
    const SketchMap map(map_x().restriction("sx x wx", "restriction:conditional=no_left_turn @ (Mo-Su)"));
    EXPECT_EQ(map.path("sw"), "sxw");
    EXPECT_THAT(timed_rules(map, "sw"), ElementsAre(HasSubstr("no_left_turn @ (Mo-Su)")));
    EXPECT_THAT(timed_rules(map, "se"), IsEmpty());
    EXPECT_THAT(timed_rules(map, "sw", "foot"), IsEmpty());
}

}  // namespace
}  // namespace osmroute::test
