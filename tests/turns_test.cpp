#include <gmock/gmock.h>

#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

constexpr std::array kVehicles{"car", "truck", "bike"};
constexpr const char* kBan = "restriction=no_straight_on";

/// For every vehicle, under both metrics.
void expect_path(const SketchMap& map, std::string_view stops, std::string_view letters) {
    for (const char* profile : kVehicles) {
        for (const bool shortest : {false, true}) {
            EXPECT_EQ(map.path(stops, {profile, shortest}), letters) << stops << " by " << profile;
        }
    }
}

/// Lest a bike be pushed against a one-way.
Sketch one_ways(std::string_view picture, std::string_view ways) { return Sketch(picture).ways(ways, "foot=no"); }

/// The profiles that may not turn left from the south of map X.
std::string bound_by(std::string_view tags) {
    const SketchMap map(map_x().restriction("sx x wx", tags));
    std::string bound;
    for (const char* profile : kProfiles) {
        if (map.path("sw", {profile}) != "sxw") bound += (bound.empty() ? "" : " ") + std::string(profile);
    }
    return bound;
}

TEST(Turns, OnlyBindsItsOwnApproach) {
    const SketchMap map(map_x().restriction("sx x ex", "restriction=only_right_turn"));
    expect_path(map, "se", "sxe");
    expect_path(map, "sw", "sSw");
    for (const char* profile : kVehicles) EXPECT_THAT(map.path("sn", {profile}), testing::StartsWith("sxe"));
    expect_path(map, "ns", "nxs");
    expect_path(map, "wn", "wxn");
    expect_path(map, "es", "exs");
    EXPECT_EQ(map.path("sw", {"foot"}), "sxw");
}

TEST(Turns, WhomARestrictionBinds) {
    EXPECT_EQ(bound_by("restriction=no_left_turn"), "car truck bike");
    EXPECT_EQ(bound_by("restriction=no_left_turn|except=psv;bicycle"), "car truck");
    EXPECT_EQ(bound_by("restriction=no_left_turn|except=bicycle;motorcar"), "truck");
    EXPECT_EQ(bound_by("restriction=no_left_turn|except=psv; hgv"), "car bike");
    EXPECT_EQ(bound_by("restriction=no_left_turn|except=motorcar_sharing;electric_bicycle"), "car truck bike");
    EXPECT_EQ(bound_by("restriction:motorcar=no_left_turn"), "car");
    EXPECT_EQ(bound_by("restriction:hgv=no_left_turn"), "truck");
    EXPECT_EQ(bound_by("restriction:bicycle=no_left_turn"), "bike");
    EXPECT_EQ(bound_by("type=restriction:hgv|restriction=no_left_turn"), "truck");
    EXPECT_EQ(bound_by("restriction=no_left_turn_on_red"), "");
}

TEST(Turns, NoEntryAndNoExitBanEveryListedPair) {
    for (const char* tags : {"restriction=no_entry", "restriction=no_exit"}) {
        SCOPED_TRACE(tags);
        const SketchMap into_west(map_x().restriction("sx,nx x wx", tags));
        expect_path(into_west, "sw", "sSw");
        expect_path(into_west, "nw", "nWw");
        expect_path(into_west, "ew", "exw");

        const SketchMap from_south(map_x().restriction("sx x wx,ex", tags));
        expect_path(from_south, "sw", "sSw");
        expect_path(from_south, "se", "sEe");
        expect_path(from_south, "sn", "sxn");
    }
}

TEST(ViaWays, ABanNeedsItsWholeManoeuvre) {
    const SketchMap map(one_ways(R"(
            g

        a - b - c
            1
        f - e - d)",
                                 "a>b b>c d>e e>f be gb")
                            .restriction("ab be ef", "restriction=no_u_turn"));
    expect_path(map, "af", "abgbef");
    expect_path(map, "gf", "gbef");
    expect_path(map, "1f", "bef");
    expect_path(map, "a1", "abe");
    expect_path(map, "ac", "abc");
}

TEST(ViaWays, AViaPointDoesNotWipeOutABan) {
    const SketchMap map(one_ways(R"(
        a - b - c
            1
        f - e - d)",
                                 "a>b d>e e>f b>e e>c c>d")
                            .restriction("ab be ef", "restriction=no_u_turn"));
    EXPECT_EQ(map.path("a1f"), "abe becdef");
}

TEST(ViaWays, OverlappingBansBothHold) {
    const SketchMap map(one_ways(R"(
        a - b - c - d - e

                p   q)",
                                 "a>b b>c c>d d>e c>p d>q")
                            .restriction("ab bc cp", kBan)
                            .restriction("bc cd dq", kBan));
    expect_path(map, "aq", kNoRoute);
    expect_path(map, "ap", kNoRoute);
    expect_path(map, "ae", "abcde");
    expect_path(map, "bp", "bcp");
    expect_path(map, "cq", "cdq");
}

constexpr const char* kBowTie = R"(
        a               c
            x - m - y
        b               d)";

TEST(ViaWays, BansThatShareAViaWayBothHold) {
    const SketchMap map(
        one_ways(kBowTie, "a>x b>x x>y y>c y>d").restriction("ax xy yc", kBan).restriction("bx xy yd", kBan));
    expect_path(map, "ac", kNoRoute);
    expect_path(map, "bd", kNoRoute);
    expect_path(map, "ad", "axyd");
    expect_path(map, "bc", "bxyc");
}

TEST(ViaWays, MayComeInAnyOrderAndBeDrawnEitherWay) {
    for (const char* members : {"ax xm,ym yc", "ax ym,xm yc", "ax xm,ym,xm yc"}) {
        const SketchMap map(one_ways(kBowTie, "a>x b>x xm ym y>c y>d").restriction(members, kBan));
        expect_path(map, "ac", kNoRoute);
        expect_path(map, "bc", "bxmyc");
    }
}

TEST(ViaWays, ThatFormALoopAreFollowedInTheListedOrder) {
    const Sketch loop = one_ways(kBowTie, "a>x xcy xdy x>b");
    const char* const only = "restriction=only_straight_on";
    expect_path(SketchMap(Sketch(loop).restriction("ax xcy,xdy xb", only)), "ab", "axcydxb");
    expect_path(SketchMap(Sketch(loop).restriction("ax xdy,xcy xb", only)), "ab", "axdycxb");
}

TEST(ViaWays, OnlyForbidsLeavingHalfWay) {
    const SketchMap map(
        one_ways(kBowTie, "a>x b>x x>m m>y m>d y>c y>d").restriction("ax xm,my yc", "restriction=only_straight_on"));
    expect_path(map, "ac", "axmyc");
    expect_path(map, "ad", kNoRoute);
    expect_path(map, "bd", "bxmd");
}

TEST(BrokenRestrictions, AreSkippedAndCounted) {
    const auto expect_skipped = [](const Sketch& sketch, std::uint64_t ImportCounts::*reason) {
        const SketchMap map(sketch);
        EXPECT_EQ(map.map().info().import.*reason, 1U);
        EXPECT_EQ(map.map().info().import.restrictions, 0U);
        expect_path(map, "sw", "sxw");
    };
    for (const char* members : {"sx x zx", "zx x wx", "sx z wx", "sx zx wx"}) {
        SCOPED_TRACE(members);
        expect_skipped(map_x().restriction(members, "restriction=only_right_turn"),
                       &ImportCounts::incomplete_restrictions);
    }
    for (const char* members : {"sx,nx x wx", "sx x wx,ex", "sx n wx", "sx nNe wx"}) {
        SCOPED_TRACE(members);
        expect_skipped(map_x().restriction(members, kBan), &ImportCounts::malformed_restrictions);
    }
    expect_skipped(Sketch("w - x - e\n\n    s", "sx wxe").restriction("sx x wxe", kBan),
                   &ImportCounts::malformed_restrictions);
}

Sketch banned_left_turn() {
    return one_ways(R"(
            n
            m

        w - x - e

            s)",
                    "x>w s>x")
        .restriction("sx x xw", "restriction=no_left_turn");
}

TEST(TurningBack, IsAllowedAtADeadEndAtACost) {
    const SketchMap map(banned_left_turn().ways("xm mn"));
    expect_path(map, "sw", "sxmnmxw");
    const auto seconds = [&](std::string_view stops) { return map.route(stops).cost.seconds; };
    EXPECT_GT(seconds("sw"), seconds("sn") + seconds("nw") + 5);
}

TEST(TurningBack, IsAllowedAtABarrier) {
    expect_path(SketchMap(banned_left_turn().ways("xm mn").node('m', "barrier=gate|locked=yes")), "sw", "sxmxw");
}

TEST(TurningBack, IsNotAllowedAtAShapeNodeOrAJunction) {
    const SketchMap map(banned_left_turn().ways("xm mn").ways("m>e n>e", "foot=no"));
    expect_path(map, "sw", kNoRoute);
}

TEST(TurningBack, ALegalRouteMayPassANodeTwice) {
    expect_path(SketchMap(banned_left_turn().ways("x>mnex", "foot=no")), "sw", "sxmnexw");
}

TEST(TurningBack, MotorsGoOnFromAViaPointAndOthersTurnThere) {
    const SketchMap map(Sketch(R"(
        a - b 1 c
            |   |
            e - f)",
                               "ab bc befc"));
    for (const char* profile : {"car", "truck"}) EXPECT_NEAR(map.route("a1a", {profile}).cost.metres, 600, 0.5);
    for (const char* profile : {"bike", "foot"}) EXPECT_EQ(map.path("a1a", {profile}), "abc cba");
}

}  // namespace
}  // namespace osmroute::test
