#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/test_map.hpp"

// A map that a release wrote must open whole in every later one. Never prepare the fixtures again.
namespace osmroute::test {
namespace {

using testing::ElementsAre;

TEST(StoredMaps, FormatOneOpensWithItsProfilesRestrictionsAndLiveSpeeds) {
    const Map map(OSMROUTE_SOURCE_DIR "/tests/fixtures/format-1.roads");
    map.verify();
    constexpr Coordinate kWest{48.001, 11.000};
    constexpr Coordinate kEast{48.001, 11.003};
    const auto leg = [&](Coordinate from, Coordinate to, const char* profile) {
        return map.route({{from, to}, {profile, false, Algorithm::index}}).routes.front().legs.front();
    };
    EXPECT_THAT(leg(kWest, kEast, "car").nodes, ElementsAre(1, 2, 5, 6, 3, 4));
    EXPECT_THAT(leg(kWest, kEast, "foot").nodes, ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(leg(kWest, kEast, "foot").steps.front().name, "West Street");
    // The live speed is one metre a second.
    const Cost slowed = leg(kEast, {48.001, 11.002}, "car").cost;
    EXPECT_NEAR(slowed.seconds, slowed.metres, 0.05);
    const Explanation too_tall = map.explain({kWest, kEast, std::nullopt, {.rules = {.height = 4}}});
    EXPECT_EQ(too_tall.verdict, Explanation::Verdict::no_route);
}

}  // namespace
}  // namespace osmroute::test
