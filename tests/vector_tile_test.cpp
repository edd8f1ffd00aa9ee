#include "format/vector_tile.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <protozero/pbf_reader.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::SizeIs;
using testing::UnorderedElementsAre;

using Spot = std::pair<int, int>;
using Line = std::vector<Spot>;

struct Feature {
    std::map<std::string, std::string> properties;
    std::vector<Line> lines;
};

std::vector<Line> read_lines(const std::vector<std::uint32_t>& numbers) {
    std::vector<Line> lines;
    Spot pen;
    for (std::size_t i = 0; i < numbers.size();) {
        const std::uint32_t command = numbers[i++];
        if (command % 8 == 1) lines.emplace_back();
        for (std::uint32_t count = command / 8; count > 0; --count) {
            pen.first += protozero::decode_zigzag32(numbers.at(i++));
            pen.second += protozero::decode_zigzag32(numbers.at(i++));
            lines.back().push_back(pen);
        }
    }
    return lines;
}

std::vector<std::uint32_t> packed(protozero::pbf_reader message, protozero::pbf_tag_type field) {
    EXPECT_TRUE(message.next(field));
    const auto numbers = message.get_packed_uint32();
    return {numbers.begin(), numbers.end()};
}

std::vector<Feature> read_tile(const Map& map, unsigned z, unsigned x, unsigned y) {
    const std::string bytes = vector_tile(map, z, x, y);
    protozero::pbf_reader tile(bytes);
    if (!tile.next(3)) return {};
    const protozero::pbf_reader layer = tile.get_message();
    std::vector<std::string> keys;
    std::vector<std::string> values;
    for (auto field = layer; field.next(3);) keys.push_back(field.get_string());
    for (auto field = layer; field.next(4);) {
        for (auto value = field.get_message(); value.next(1);) values.push_back(value.get_string());
    }
    std::vector<Feature> features;
    for (auto field = layer; field.next(2);) {
        const protozero::pbf_reader message = field.get_message();
        Feature& feature = features.emplace_back(Feature{{}, read_lines(packed(message, 4))});
        const auto tags = packed(message, 2);
        for (std::size_t i = 0; i < tags.size(); i += 2) feature.properties[keys.at(tags[i])] = values.at(tags[i + 1]);
    }
    return features;
}

std::vector<Feature> tile_around(const Map& map, Coordinate at, unsigned z) {
    const double tiles = 1U << z;
    const double y = (1 - std::asinh(std::tan(at.lat * std::numbers::pi / 180)) / std::numbers::pi) / 2;
    return read_tile(map, z, static_cast<unsigned>((at.lon + 180) / 360 * tiles), static_cast<unsigned>(y * tiles));
}

/// Within one tile at every zoom up to 14.
constexpr Coordinate kInOneTile{-0.002, 0.002};

std::vector<Feature> tile_of(const Sketch& sketch, unsigned z = 14) {
    return tile_around(SketchMap(sketch).map(), kInOneTile, z);
}

OsmData one_way_through(const std::vector<Coordinate>& points, const std::string& tags) {
    OsmData data{{}, {{1, {}, tags}}};
    for (const Coordinate at : points) {
        data.nodes.push_back({static_cast<std::int64_t>(data.nodes.size()) + 1, at});
        data.ways[0].nodes.push_back(data.nodes.back().id);
    }
    return data;
}

TEST(VectorTile, HoldsAStreetWithItsTagsWhereMercatorPutsIt) {
    // A side of a tile at zoom 14 is 360 / 2^14 degrees, and the equator is not stretched.
    constexpr double kSide = 360.0 / 16384;
    const TestMap map(one_way_through({{-kSide / 4, kSide / 2}, {-kSide / 2, kSide / 8}},
                                      "highway=primary_link|name=Hämeentie|ref=E 75|bridge=yes|oneway=-1"));
    const auto features = read_tile(map.map(), 14, 8192, 8192);
    ASSERT_THAT(features, SizeIs(1));
    EXPECT_THAT(features[0].properties,
                UnorderedElementsAre(Pair("class", "primary"), Pair("highway", "primary_link"), Pair("ref", "E 75"),
                                     Pair("name", "Hämeentie"), Pair("level", "bridge"), Pair("oneway", "yes")));
    EXPECT_THAT(features[0].lines, ElementsAre(Line{{512, 2048}, {2048, 1024}}));
    EXPECT_EQ(vector_tile(map.map(), 14, 8191, 8192), "");
}

TEST(VectorTile, JoinsAStreetThroughJunctionsAndAcrossWays) {
    Sketch sketch("a - b - c - d\n    |   |\n    e   f", "be cf", kInOneTile);
    const auto features = tile_of(sketch.ways("abc dc", "name=Main"));
    ASSERT_THAT(features, SizeIs(3));
    EXPECT_EQ(features[0].properties.at("name"), "Main");
    EXPECT_THAT(features[0].lines, ElementsAre(SizeIs(2)));
}

TEST(VectorTile, JoinsOneWaysOnlyInTheirDirection) {
    Sketch sketch("a - b - c - d", "", kInOneTile);
    sketch.ways("ab dc", "name=Main|oneway=yes").ways("cb", "name=Main|oneway=-1");
    const auto features = tile_of(sketch);
    ASSERT_THAT(features, SizeIs(1));
    ASSERT_THAT(features[0].lines, SizeIs(2));
    EXPECT_EQ(features[0].lines[0].back(), features[0].lines[1].back());
}

TEST(VectorTile, ShowsSmallerRoadsAndNamesOnlyCloserUp) {
    Sketch sketch("a - - - - b\nc - - - - d\ne - - - - f", "cd", kInOneTile);
    const SketchMap map(sketch.ways("ab", "highway=secondary").ways("ef", "highway=footway"));
    const auto seen_at = [&](unsigned z) {
        std::set<std::string> seen;
        for (Feature& feature : tile_around(map.map(), kInOneTile, z))
            seen.insert(feature.properties["class"] + ":" + feature.properties["name"]);
        return seen;
    };
    EXPECT_THAT(seen_at(7), IsEmpty());
    EXPECT_THAT(seen_at(10), ElementsAre("secondary:"));
    EXPECT_THAT(seen_at(11), ElementsAre("secondary:ab", "street:cd"));
    EXPECT_THAT(seen_at(14), ElementsAre("path:ef", "secondary:ab", "street:cd"));
}

TEST(VectorTile, AMapWithoutMainRoadsIsEmptyFromAfar) { EXPECT_THAT(tile_of(map_p(), 0), IsEmpty()); }

TEST(VectorTile, AFerryShowsFromAfar) {
    const TestMap map(one_way_through({{-1, 1}, {-2, 2}}, "route=ferry"));
    EXPECT_EQ(tile_around(map.map(), {-1, 1}, 6).at(0).properties.at("class"), "ferry");
}

TEST(VectorTile, ClipsALineThatLeavesAndComesBack) {
    const TestMap map(one_way_through({{-0.005, 0.01}, {-0.005, 0.5}, {-0.01, 0.5}, {-0.01, 0.01}},
                                      "highway=residential|oneway=yes"));
    EXPECT_THAT(read_tile(map.map(), 14, 8192, 8192).at(0).lines,
                ElementsAre(Line{{1864, 932}, {4288, 932}}, Line{{4288, 1864}, {1864, 1864}}));
}

TEST(VectorTile, DrawsBothSidesOfTheAntimeridianAndNothingBetween) {
    const TestMap map(one_way_through({{-17, 179}, {-17, -179}}, "highway=trunk|oneway=yes"));
    EXPECT_THAT(read_tile(map.map(), 0, 0, 0).at(0).lines,
                ElementsAre(Line{{-11, 2244}, {11, 2244}}, Line{{4085, 2244}, {4107, 2244}}));
    for (const unsigned z : {3U, 14U, 22U}) {
        EXPECT_GT(tile_around(map.map(), {-17, 179.99999}, z).at(0).lines.at(0).back().first, 4096) << z;
        EXPECT_LT(tile_around(map.map(), {-17, -179.99999}, z).at(0).lines.at(0).front().first, 0) << z;
        EXPECT_THAT(tile_around(map.map(), {-17, 20}, z), IsEmpty()) << z;
    }
}

TEST(VectorTile, RefusesATileThatDoesNotExist) {
    const SketchMap map(map_p());
    for (const auto& tile : {std::array{23U, 0U, 0U}, {2U, 4U, 0U}, {2U, 0U, 4U}, {64U, 0U, 0U}}) {
        EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { vector_tile(map.map(), tile[0], tile[1], tile[2]); }),
                    HasSubstr("there is no tile"));
    }
}

TEST(VectorTile, RealLinesStayWithinTheMarginAndRepeatNoPoint) {
    const Map map(prepared(helsinki()));
    for (unsigned z = 6; z <= 17; ++z) {
        const auto features = tile_around(map, {60.1690, 24.9415}, z);
        EXPECT_THAT(features, testing::Not(IsEmpty())) << z;
        for (const Feature& feature : features) {
            for (const Line& line : feature.lines) {
                ASSERT_GE(line.size(), 2);
                ASSERT_EQ(std::ranges::adjacent_find(line), line.end());
                for (const auto& [x, y] : line) ASSERT_TRUE(std::min(x, y) >= -192 && std::max(x, y) <= 4288);
            }
        }
    }
}

}  // namespace
}  // namespace osmroute::test
