#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "format/geojson_area.hpp"
#include "format/point_columns.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "profile/profile.hpp"
#include "support/test_map.hpp"

namespace osmroute::fuzz {
namespace {

using test::error_of;
using testing::HasSubstr;

class FuzzSeeds : public testing::TestWithParam<Target> {};

TEST_P(FuzzSeeds, BreakNoPromise) {
    const std::filesystem::path folder = own_file("seeds") / GetParam().name;
    const std::vector<std::string> seeds = test::names_in(folder);
    ASSERT_FALSE(seeds.empty());
    for (const std::string& seed : seeds) EXPECT_NO_THROW(GetParam().run(test::read_file(folder / seed))) << seed;
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzSeeds, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& each) { return std::string(each.param.name); });

// Findings that are too large for a seed, or where the answer itself was wrong.

TEST(OddInput, AKeyWithEndlessDotsIsRefused) {
    std::string key = "a";
    while (key.size() < 900'000) key += ".a";
    EXPECT_THAT(error_of(ErrorCode::bad_profile, [&] { parse_profile(key + " = 1", "own.toml"); }),
                HasSubstr("too many for a profile"));
}

TEST(OddInput, ANulDoesNotCutAMessageShort) {
    EXPECT_THAT(error_of(ErrorCode::bad_profile, [] { parse_profile(std::string("t\0r\0", 4), "utf-16.toml"); }),
                HasSubstr("is not valid TOML in UTF-8"));
}

TEST(OddInput, AnEndlessFirstRowIsNotCalledEmpty) {
    const MemoryFile file(std::string(70'000, 'x'));
    EXPECT_THAT(error_of(ErrorCode::bad_input, [&] { read_points(file.path(), {}, 1); }), HasSubstr("no whole row"));
}

TEST(OddInput, ZeroWithAnExponentIsZero) {
    const auto polygons = parse_polygons(R"({"type": "Polygon", "coordinates": [[[0e100, 1.5]]]})", "area");
    EXPECT_EQ(polygons.at(0).at(0).at(0), (Coordinate{1.5, 0}));
}

}  // namespace
}  // namespace osmroute::fuzz
