#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "profile/condition.hpp"
#include "support/rules.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Options kInHours = departing("2027-03-01T08:30");
const Options kAfterHours = departing("2027-03-01T09:30");

TEST(Condition, HoldsAtItsTimesAlone) {
    struct Case {
        const char* condition;
        const char* inside;
        const char* outside;
    };
    for (const Case& each :
         std::vector<Case>{{"Mo-Fr", "2027-03-05T23:59", "2027-03-06T00:00"},
                           {"Sa-Mo", "2027-03-01T12:00", "2027-03-02T12:00"},
                           {"Mo,We 7:30-9:00", "2027-03-03T07:30", "2027-03-03T09:00"},
                           {"Fr 22:00-06:00", "2027-03-06T05:59", "2027-03-05T05:59"},
                           {"Mo 07:00-09:00, 17:00-19:00", "2027-03-01T18:00", "2027-03-02T18:00"},
                           {"Mo-Fr 09:00-12:00, 15-17; Sa 10:00-17:00", "2027-03-01T16:59", "2027-03-01T17:00"},
                           {"Sa14:00-24:00;Su", "2027-03-07T03:00", "2027-03-06T13:00"},
                           {"Mo-Sa 08:00-18:00; We 08:00-12:00", "2027-03-02T15:00", "2027-03-03T15:00"},
                           {"Mo-Fr 08:00-18:00; We off", "2027-03-02T15:00", "2027-03-03T15:00"},
                           {"08:00-18:00; 12:00-13:00 off", "2027-03-02T13:00", "2027-03-02T12:30"},
                           {"Mo-Fr 07:30-09:30; PH off", "2027-01-01T08:00", "2027-01-02T08:00"},
                           {"10:30:00-12:30:00", "2027-03-01T10:30", "2027-03-01T12:30"},
                           {"Nov-Mar", "2027-03-31T12:00", "2027-04-01T12:00"},
                           {"mar 15-Sep 15", "2027-09-15T23:00", "2027-03-14T23:00"},
                           {"Dec 24-26", "2027-12-26T12:00", "2027-12-27T12:00"},
                           {"Jun-Aug Sa,Su 10:00-18:00", "2027-06-05T12:00", "2027-05-29T12:00"},
                           {"2016 Apr 25 - 2016 Sep 26", "2016-05-01T12:00", "2027-05-01T12:00"},
                           {"2027 Nov 01-Mar 31", "2028-02-29T12:00", "2027-02-01T12:00"},
                           {"7:30-19:00 AND weight>7.5", "2027-03-01T08:00", "2027-03-01T19:00"}}) {
        const auto at = [&](const char* time) {
            return holds(each.condition, {{.weight = 12}, moment_of(parse_local_time(time))});
        };
        EXPECT_EQ(at(each.inside), true) << each.condition;
        EXPECT_EQ(at(each.outside), false) << each.condition;
    }
}

TEST(Condition, IsNotGuessedAt) {
    for (const char* condition : {"", "wet", "Mo-Su 08:00-sunset", "destination AND 22:00-06:00", "15.03. bis 15.09.",
                                  "Su[1]", "08:00", "08:61-09:00", "weight>heavy", "10-45", "Mo 8"}) {
        EXPECT_EQ(holds(condition, {}), std::nullopt) << condition;
    }
}

TEST(TimedRules, CloseAndOpenWaysOneWaysAndBarriers) {
    const Sketch plain("a - b x c - d\n\n\n\n\n\n    e - f", "ab bxc cd befc");
    const auto way = [&](const char* tags) { return Sketch(plain).ways("bxc", tags); };
    const auto node = [&](const char* tags) { return Sketch(plain).node('x', tags); };
    for (const Sketch& closes :
         {way("access:conditional=no @ (08:00-09:00)"), way("motor_vehicle:conditional=destination @ (08:00-09:00)"),
          way("access:conditional=no @ (08:00-10:00); yes @ (09:00-10:00)"),
          way("maxweight:conditional=1.5 @ (08:00-09:00)"), way("oneway:conditional=-1 @ (08:00-09:00)"),
          node("barrier=gate|access:conditional=no @ (08:00-09:00)")}) {
        const SketchMap map(closes);
        EXPECT_EQ(map.path("ad"), "abxcd");
        EXPECT_EQ(map.path("ad", kInHours), "abefcd") << closes.data().elements();
        EXPECT_EQ(map.path("ad", kAfterHours), "abxcd");
    }
    for (const Sketch& opens : {way("access=no|access:conditional=yes @ (08:00-09:00)"),
                                way("access=private|motorcar:conditional=yes @ (08:00-09:00)"),
                                way("oneway=-1|oneway:conditional=no @ (08:00-09:00)"),
                                way("oneway=reversible|oneway:conditional=yes @ (08:00-09:00)"),
                                way("maxweight=1.5|maxweight:conditional=none @ (08:00-09:00)"),
                                node("barrier=bollard|motor_vehicle:conditional=yes @ (08:00-09:00)")}) {
        const SketchMap map(opens);
        EXPECT_EQ(map.path("ad"), "abefcd");
        EXPECT_EQ(map.path("ad", kInHours), "abxcd") << opens.data().elements();
        EXPECT_EQ(map.path("ad", kAfterHours), "abefcd");
    }
}

TEST(TimedRules, BanAndFreeTurns) {
    for (const char* members : {"ab b bc", "ab bc cd"}) {
        for (const char* tags : {"restriction:conditional=no_straight_on @ (08:00-09:00)",
                                 "restriction=no_straight_on|hour_on=08:00|hour_off=09:00",
                                 "restriction=no_straight_on|day_on=Monday|day_off=Friday|hour_on=8|hour_off=9",
                                 "restriction=no_straight_on|restriction:conditional=none @ (09:00-10:00)"}) {
            const SketchMap map(map_p().restriction(members, tags));
            EXPECT_EQ(map.path("ad", kInHours), "abefcd") << members << ": " << tags;
            EXPECT_EQ(map.path("ad", kAfterHours), "abcd") << members << ": " << tags;
            EXPECT_EQ(map.path("ad"), std::string_view(tags).starts_with("restriction=") ? "abefcd" : "abcd");
        }
    }
    const SketchMap map(map_p().restriction("ab b befc", "restriction:conditional=only_right_turn @ (08:00-09:00)"));
    EXPECT_EQ(map.path("ad", kInHours), "abefcd");
    EXPECT_EQ(map.path("ad", kAfterHours), "abcd");
}

TEST(TimedRules, AConditionOnSizeNeedsNoDeparture) {
    for (const Sketch& sketch :
         {map_p().ways("bc", "motor_vehicle:conditional=no @ (weight>7.5)"),
          map_p().restriction("ab b bc", "restriction:conditional=no_straight_on @ (weight>7.5)")}) {
        const SketchMap map(sketch);
        EXPECT_EQ(map.path("ad"), "abcd");
        EXPECT_EQ(map.path("ad", {"truck"}), "abefcd");
        EXPECT_EQ(map.path("ad", under({.weight = 8})), "abefcd");
        EXPECT_EQ(map.path("ad", under({.weight = 7.5}, "truck")), "abcd");
    }
}

TEST(TimedRules, AreJudgedWhenTheRouteGetsThere) {
    Sketch sketch("s   1   a - b - c - d\n\n            e - f", "ab bc cd befc");
    sketch.ways("sa", "highway=|route=ferry|duration=01:00").ways("bc", "access:conditional=no @ (08:00-09:00)");
    const SketchMap map(sketch);
    for (const char* stops : {"sd", "sad", "sbd"}) {
        EXPECT_THAT(map.path(stops, departing("2027-03-01T07:30")), testing::EndsWith("befcd")) << stops;
        EXPECT_THAT(map.path(stops, departing("2027-03-01T08:30")), testing::EndsWith("bcd")) << stops;
    }
}

TEST(TimedRules, AddAndLiftTheAccessPenaltyInTheWeight) {
    const Sketch street("a - b 1 c - d", "ab cd");
    const SketchMap adds(Sketch(street).ways("bc", "access:conditional=destination @ (08:00-09:00)"));
    const SketchMap lifts(Sketch(street).ways("bc", "access=destination|access:conditional=yes @ (08:00-09:00)"));
    for (const char* stops : {"ad", "abd", "a1d"}) {
        EXPECT_EQ(adds.route(stops, kInHours).cost.weight, lifts.route(stops).cost.weight) << stops;
        EXPECT_EQ(lifts.route(stops, kInHours).cost.weight, adds.route(stops).cost.weight) << stops;
    }
}

TEST(TimedRules, ThoseThatCannotBeReadAreCountedAndNamed) {
    const SketchMap map(map_p()
                            .ways("bc", "motor_vehicle:conditional=no @ (sunset-sunrise)")
                            .ways("cd", "motor_vehicle:conditional=no @ (Su)"));
    EXPECT_EQ(map.map().info().profiles.front().unreadable_conditions, 1);
    EXPECT_EQ(notices_of(map.route("ad"), Notice::Kind::conditional_rule).size(), 2);
    EXPECT_THAT(notices_of(map.route("ad", kInHours), Notice::Kind::conditional_rule),
                ElementsAre(AllOf(HasSubstr("cannot be judged"), HasSubstr("sunset-sunrise"))));
    EXPECT_THAT(notices_of(map.route("ab", kInHours), Notice::Kind::conditional_rule), IsEmpty());
}

}  // namespace
}  // namespace osmroute::test
