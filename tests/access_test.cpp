#include <gmock/gmock.h>

#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kAll = "car truck bike foot";

/// Tags, and the answer of `who_travels`.
using Table = std::vector<std::pair<const char*, const char*>>;

Sketch street() { return Sketch("a - b - m - c - d", "ab bmc cd"); }

void expect_on_way(const Table& table, std::string_view stops = "ad") {
    for (const auto& [tags, who] : table) EXPECT_EQ(who_travels(street().ways("bmc", tags), stops), who) << tags;
}

void expect_on_node(const Table& table, std::string_view stops = "ad") {
    for (const auto& [tags, who] : table) EXPECT_EQ(who_travels(street().node('m', tags), stops), who) << tags;
}

void expect_on_way_and_node(const Table& table, std::string_view stops = "ad") {
    expect_on_way(table, stops);
    expect_on_node(table, stops);
}

TEST(Access, TheMostSpecificKeyDecides) {
    expect_on_way_and_node({{"access=yes", kAll},
                            {"access=no", ""},
                            {"vehicle=no", "foot"},
                            {"motor_vehicle=no", "bike foot"},
                            {"motorcar=no", "truck bike foot"},
                            {"hgv=no", "car bike foot"},
                            {"bicycle=no", "car truck foot"},
                            {"foot=no", "car truck bike"},
                            {"access=no|vehicle=yes", "car truck bike"},
                            {"access=no|foot=designated", "foot"},
                            {"vehicle=no|motor_vehicle=yes", "car truck foot"},
                            {"vehicle=no|bicycle=permissive", "bike foot"},
                            {"motor_vehicle=no|motorcar=yes", "car bike foot"},
                            {"motor_vehicle=no|hgv=yes", "truck bike foot"},
                            {"motorcar=no|access=no|motor_vehicle=yes", "truck"},
                            {"motorcycle=no|psv=no|horse=no", kAll}});
}

TEST(Access, ForwardAndBackwardFollowTheDrawnOrder) {
    expect_on_way_and_node({{"motor_vehicle:forward=no", "bike foot"},
                            {"motor_vehicle:backward=no", kAll},
                            {"access=no|access:forward=yes", kAll},
                            {"vehicle:forward=no|motorcar=yes", "car foot"},
                            {"foot:forward=no", "car truck bike"}});
    expect_on_way_and_node({{"motor_vehicle:forward=no", kAll},
                            {"hgv:backward=no", "car bike foot"},
                            {"access=no|access:forward=yes", ""}},
                           "da");
}

TEST(Access, TheMostPermissivePartOfAListCounts) {
    expect_on_way_and_node({{"motor_vehicle=agricultural;forestry", "bike foot"},
                            {"motor_vehicle=destination; forestry", kAll},
                            {"access=no;yes", kAll}});
    EXPECT_EQ(SketchMap(map_p().ways("bc", "motor_vehicle=destination; forestry")).path("ad"), "abefcd");
}

class RestrictedRoad : public testing::TestWithParam<const char*> {
  protected:
    static std::string tags() { return std::string("access=") + GetParam(); }

    static Sketch whole() { return Sketch(kPicture, "ab cd befc").ways("bc", tags()); }
    static Sketch in_five() { return Sketch(kPicture, "ab cd befc").ways("bp pq qr rs sc", tags()); }

  private:
    static constexpr const char* kPicture = R"(
        a - b p q1r s c - d
            |         |
            e ------- f)";
};

TEST_P(RestrictedRoad, IsGoneRound) {
    for (const Sketch& sketch : {whole(), in_five()}) {
        const SketchMap map(sketch);
        for (const char* profile : kProfiles) {
            EXPECT_EQ(map.path("ad", {profile}), "abefcd") << profile;
            EXPECT_EQ(map.path("da", {.profile = profile, .shortest = true}), "dcfeba") << profile;
        }
    }
}

TEST_P(RestrictedRoad, MayStartOrEndATripWithoutANotice) {
    const SketchMap map(whole());
    for (const char* profile : kProfiles) {
        EXPECT_EQ(map.path("1d", {profile}), "bcd") << profile;
        EXPECT_EQ(map.path("a1", {profile}), "abc") << profile;
        EXPECT_THAT(map.route("1d", {profile}).notices, IsEmpty()) << profile;
        EXPECT_THAT(map.route("a1", {profile}).notices, IsEmpty()) << profile;
    }
}

TEST_P(RestrictedRoad, IsCrossedWithANoticeWhenNothingElseConnects) {
    const SketchMap one(whole().ways("befc", "access=no"));
    const SketchMap five(in_five().ways("befc", "access=no"));
    const SketchMap open(whole().ways("befc", "access=no").ways("bc"));
    for (const char* profile : kProfiles) {
        SCOPED_TRACE(profile);
        const Route route = one.route("ad", {profile});
        EXPECT_EQ(letters_of(route), "abcd");
        EXPECT_THAT(notices_of(route, Notice::Kind::restricted_access), ElementsAre(HasSubstr("bc")));
        EXPECT_EQ(route.cost.seconds, open.route("ad", {profile}).cost.seconds);

        const Route cut = five.route("ad", {profile});
        EXPECT_EQ(cut.notices.size(), 1U);
        EXPECT_NEAR(cut.cost.weight, route.cost.weight, 0.1);
    }
}

INSTANTIATE_TEST_SUITE_P(Access, RestrictedRoad, testing::Values("destination", "private", "delivery", "customers"),
                         [](const auto& value) { return value.param; });

TEST(Barriers, ABollardSendsMotorsRoundEvenFromBesideIt) {
    const SketchMap map(Sketch(R"(
        a - b1m2c - d
            |   |
            e - f)",
                               "ab bmc cd befc")
                            .node('m', "barrier=bollard"));
    for (const char* profile : {"car", "truck"}) {
        EXPECT_EQ(map.path("ad", {profile}), "abefcd");
        EXPECT_EQ(map.path("12", {profile}), "mbefcm");
        EXPECT_EQ(map.path("21", {.profile = profile, .shortest = true}), "mcfebm");
    }
    for (const char* profile : {"bike", "foot"}) {
        EXPECT_EQ(map.path("ad", {profile}), "abmcd");
        EXPECT_NEAR(map.route("12", {profile}).cost.metres, 50, 0.1);
    }
}

TEST(Barriers, GatesArePassableUnlessTheirTagsSayOtherwise) {
    for (const std::string barrier : {"gate", "lift_gate", "toll_booth", "cattle_grid", "kerb|kerb=lowered"}) {
        const std::string tags = "barrier=" + barrier;
        expect_on_node({{tags.c_str(), kAll},
                        {(tags + "|locked=yes").c_str(), ""},
                        {(tags + "|access=no|foot=yes").c_str(), "foot"},
                        {(tags + "|motor_vehicle=no").c_str(), "bike foot"}});
    }
    expect_on_node({{"barrier=bollard|motorcar=yes", "car bike foot"}, {"barrier=gate|locked=no", kAll}});
}

TEST(Barriers, APrivateGateIsPassedOnlyWhenNothingElseConnects) {
    const char* const gate = "barrier=gate|access=private";
    EXPECT_EQ(SketchMap(map_p().ways("bc", "maxspeed=2").node('e', gate)).path("ad"), "abcd");
    EXPECT_THAT(notices_of(SketchMap(street().node('m', gate)).route("ad"), Notice::Kind::restricted_access),
                ElementsAre(HasSubstr("gate")));
}

TEST(Access, RoadsThatAreNotBuiltAndMotorRoads) {
    expect_on_way({{"highway=construction|construction=residential", ""},
                   {"highway=construction|access=yes|foot=yes", ""},
                   {"highway=proposed", ""},
                   {"highway=primary|motorroad=yes", "car truck"},
                   {"highway=primary|motorroad=no", kAll},
                   {"highway=motorway", "car truck"}});
}

TEST(SizeLimits, CloseTheRoadToAVehicleThatExceedsThem) {
    const char* const no_truck = "car bike foot";
    expect_on_way_and_node({{"maxheight=3.5", no_truck},
                            {"maxheight=3,5", no_truck},
                            {"maxheight=3.5 m", no_truck},
                            {"maxheight=11'6\"", no_truck},
                            {"maxheight=13'6\"", kAll},
                            {"maxheight=4", kAll},
                            {"maxheight=1.5", "bike foot"},
                            {"maxheight=default", kAll},
                            {"maxheight=none", kAll},
                            {"maxwidth=2.5", no_truck},
                            {"maxwidth=2.55", kAll},
                            {"maxlength=16", no_truck},
                            {"maxlength=16.5", kAll},
                            {"maxweight=7.5 t", no_truck},
                            {"maxweight=7500 kg", no_truck},
                            {"maxweight=10 st", no_truck},
                            {"maxweight=44 st", no_truck},
                            {"maxweight=40", kAll},
                            {"maxweight=1500 kg", "bike foot"}});
}

TEST(Pushing, IsAllowedWhereWalkingIsAndNoKeyShutsBikesOut) {
    expect_on_way({{"highway=footway", "push foot"},
                   {"highway=steps", "push foot"},
                   {"highway=pedestrian", "push foot"},
                   {"bicycle=dismount", "car truck push foot"},
                   {"highway=footway|bicycle=yes", "bike foot"},
                   {"highway=footway|bicycle=no", "foot"},
                   {"highway=footway|vehicle=no", "foot"},
                   {"highway=footway|access=no|foot=yes", "foot"},
                   {"highway=footway|foot=no", ""},
                   {"oneway=-1", "push foot"},
                   {"oneway=-1|foot=no", ""}});
}

TEST(Pushing, GoesAtWalkingPaceAndHasItsOwnStep) {
    const Route route = SketchMap(street().ways("bmc", "highway=footway")).route("ad", {"bike"});
    Cost pushed;
    for (const Step& step : route.legs.front().steps) {
        if (step.mode == TravelMode::pushing_bike) pushed = step.cost;
    }
    EXPECT_NEAR(pushed.metres, 200, 0.5);
    EXPECT_NEAR(pushed.metres / pushed.seconds * 3.6, 4.5, 1);
}

}  // namespace
}  // namespace osmroute::test
