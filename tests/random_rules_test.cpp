#include <gtest/gtest.h>

#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/rules.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

constexpr std::array kWayTags{"toll=yes",
                              "toll=yes",
                              "maxweight=7.5",
                              "maxwidth=2.2",
                              "motor_vehicle:conditional=no @ (08:00-09:00)",
                              "motorcar=no|motorcar:conditional=yes @ (08:00-09:00)",
                              "motor_vehicle:conditional=destination @ (08:00-09:00)",
                              "hgv:conditional=no @ (weight>12)",
                              "oneway:conditional=-1 @ (08:00-09:00)"};

/// Closes a way and leaves it a side road, so that the turns beside it take as long as they did.
constexpr const char* kTooShort = "|maxlength=1";

OsmData ruled_town(std::uint64_t seed) {
    OsmData data = random_map({.seed = seed});
    Dice dice(seed);
    for (OsmWay& way : data.ways) {
        // A rule changes no duration, so it would not lift the delay of an alternating one-way.
        if (dice.chance(0.2) && !way.tags.ends_with("alternating")) way.tags += std::string("|") + dice.pick(kWayTags);
    }
    for (OsmRelation& relation : data.relations) {
        if (dice.chance(0.3)) relation.tags += "|hour_on=08:00|hour_off=09:00";
    }
    return data;
}

/// `edit` rewrites the tags of each way.
OsmData edited(OsmData data, const auto& edit) {
    for (OsmWay& way : data.ways) edit(way.tags);
    return data;
}

class RandomRules : public testing::TestWithParam<std::uint64_t> {
  protected:
    std::vector<Coordinate> points(std::size_t count) {
        std::vector<Coordinate> all(count);
        for (Coordinate& point : all) point = dice_.point_in(town_.map().info().extent);
        return all;
    }

    /// The oracle has no rules, as they are in its data or its profile. It may turn back in more places: where a
    /// closure makes a dead end. So only its routes that never turn back are binding.
    void expect_as_oracle(const Options& options, const Map& oracle, const std::string& profile) {
        int compared = 0;
        for (int i = 0; i < 60; ++i) {
            const std::vector<Coordinate> ends = points(2);
            const auto ours = route_by_all(town_.map(), {ends, options});
            const auto theirs = route_by_all(oracle, {ends, {profile}});
            if (ours && !turns_back(*ours)) {
                ASSERT_TRUE(theirs) << i;
                EXPECT_LE(weight_of(*theirs), weight_of(*ours)) << i;
            }
            if (!theirs || turns_back(*theirs)) continue;
            ASSERT_TRUE(ours) << i;
            EXPECT_LE(weight_of(*ours), weight_of(*theirs)) << i;
            ++compared;
        }
        EXPECT_GT(compared, 5);
    }

    static double weight_of(const RouteResult& result) { return result.routes.front().cost.weight; }

    static bool turns_back(const RouteResult& result) {
        const std::vector<std::int64_t>& nodes = result.routes.front().legs.front().nodes;
        for (std::size_t i = 2; i < nodes.size(); ++i) {
            if (nodes[i] == nodes[i - 2]) return true;
        }
        return false;
    }

    Dice dice_{GetParam()};
    OsmData data_ = ruled_town(GetParam());
    TestMap town_{data_};
};

TEST_P(RandomRules, AvoidingEqualsAMapWithThoseWaysClosed) {
    const TestMap oracle(edited(data_, [](std::string& tags) {
        if (tags.find("toll=yes") != std::string::npos) tags += kTooShort;
    }));
    expect_as_oracle(under({.avoid = {RoadKind::toll}}), oracle.map(), "car");
}

TEST_P(RandomRules, ASizeEqualsAProfileOfThatSize) {
    const TempFolder folder;
    const auto resized = [](const char* profile, const char* height, const char* weight, const char* both) {
        return replaced(replaced(std::string(built_in_profile(profile)), weight, ""), height, both);
    };
    prepare(
        {.inputs = {town_.osm_file()},
         .output = folder / "oracle.roads",
         .profiles = {
             folder.write("low.toml", resized("truck", "height = 4.0", "weight = 40.0", "height = 2.8\nweight = 7")),
             folder.write("big.toml", resized("car", "height = 1.6", "weight = 2.0", "height = 3.8\nweight = 9"))}});
    const Map oracle(folder / "oracle.roads");
    expect_as_oracle(under({.height = 2.8, .weight = 7}, "truck"), oracle, "low");
    expect_as_oracle(under({.height = 3.8, .weight = 9}), oracle, "big");
}

TEST_P(RandomRules, ADepartureEqualsAMapWithItsRulesMadePlain) {
    const TestMap oracle(edited(data_, [](std::string& tags) {
        if (!tags.ends_with(" @ (08:00-09:00)")) return;
        if (tags.ends_with("=no @ (08:00-09:00)")) {
            tags += kTooShort;
            return;
        }
        const std::size_t start = tags.rfind('|') + 1;
        const std::string plain = replaced(replaced(tags.substr(start), ":conditional", ""), " @ (08:00-09:00)", "");
        const std::size_t same_key = tags.find('|' + plain.substr(0, plain.find('=') + 1));
        tags.resize(start - 1);
        if (same_key != std::string::npos) tags.erase(same_key, tags.find('|', same_key + 1) - same_key);
        tags += '|' + plain;
    }));
    expect_as_oracle(departing("2027-03-01T08:05"), oracle.map(), "car");
}

TEST_P(RandomRules, RoutesBatchesAndTablesAgree) {
    const std::vector<Polygon> areas{{square(points(1)[0], 60)}, {square(points(1)[0], 25)}};
    Options shortest = under({.avoid = {RoadKind::toll}, .height = 2}, "truck");
    shortest.shortest = true;
    for (const Options& options :
         {under({.avoid = {RoadKind::toll, RoadKind::ferry}}), under({.height = 2, .weight = 3}, "truck"), shortest,
          closing(areas), closing(areas, "foot"), departing("2027-03-01T07:59"), departing("2027-03-01T08:59"),
          under({.closed_areas = areas, .weight = 10, .depart = LocalTime{2027, 3, 1, 8}}, "truck")}) {
        // 225 pairs, which is enough for an index of their own.
        std::vector<Coordinate> stops;
        while (stops.size() < 15) {
            const Coordinate point = points(1)[0];
            const Pair nowhere{point, point};
            if (town_.map().batch({&nowhere, 1}, options)[0].status == PairStatus::ok) stops.push_back(point);
        }
        std::vector<Pair> pairs;
        std::vector<std::optional<RouteResult>> routes;
        for (const Coordinate from : stops) {
            for (const Coordinate to : stops) {
                pairs.push_back({from, to});
                routes.push_back(route_by_all(town_.map(), {.points = {from, to}, .options = options}));
            }
        }
        const std::vector<Measure> batch = town_.map().batch(pairs, options);
        const Table table = town_.map().table({stops, stops, options});
        std::vector<Measure> cells(pairs.size());
        for (std::size_t row = 0; row < stops.size(); ++row)
            table.row(row, std::span(cells).subspan(row * stops.size(), stops.size()));
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            SCOPED_TRACE(testing::Message() << options.profile << ", " << options.rules.closed_areas.size()
                                            << " areas, timed " << options.rules.depart.has_value() << ", pair " << i);
            const Cost cost = routes[i] ? routes[i]->routes.front().cost : Cost{};
            const std::tuple expected(routes[i].has_value(), cost.metres, cost.seconds);
            ASSERT_EQ(std::tuple(batch[i].status == PairStatus::ok, batch[i].metres, batch[i].seconds), expected);
            ASSERT_EQ(std::tuple(cells[i].status == PairStatus::ok, cells[i].metres, cells[i].seconds), expected);
        }
        // Single routes now find that index.
        for (std::size_t i = 0; i < pairs.size(); i += 7)
            route_by_all(town_.map(), {{pairs[i].from, pairs[i].to}, options});
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomRules, testing::Range<std::uint64_t>(1, 4));

}  // namespace
}  // namespace osmroute::test
