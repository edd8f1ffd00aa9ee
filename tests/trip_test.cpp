#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "services/tour.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr double kNever = 1e12;

template <class Index>
bool has_each_once(std::vector<Index> order, std::size_t count) {
    std::ranges::sort(order);
    return order.size() == count && order.back() == count - 1 && std::ranges::adjacent_find(order) == order.end();
}

std::int64_t cost_of(const TourCosts& costs, const Tour& tour) {
    EXPECT_TRUE(has_each_once(tour, costs.size()) && tour.front() == 0);
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < tour.size(); ++i) sum += costs(tour[i], tour[(i + 1) % tour.size()]);
    return sum;
}

/// Points in a square, with a detour of up to `skew` on each leg.
TourCosts random_costs(Dice& dice, std::size_t size, int skew) {
    std::vector<std::pair<int, int>> at(size);
    for (auto& point : at) point = {dice.below(1000), dice.below(1000)};
    TourCosts costs(size);
    for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j)
            costs(i, j) =
                std::abs(at[i].first - at[j].first) + std::abs(at[i].second - at[j].second) + dice.below(skew);
    }
    return costs;
}

TEST(Tour, TheSearchNearlyAlwaysFindsTheExactAnswer) {
    Dice dice(1);
    int misses = 0;
    for (int round = 0; round < 60; ++round) {
        const TourCosts costs = random_costs(dice, 15, std::array{1, 200, 5000}[round % 3]);
        const std::int64_t best = cost_of(costs, exact_tour(costs));
        const std::int64_t found = cost_of(costs, searched_tour(costs));
        EXPECT_GE(found, best);
        misses += found > best ? 1 : 0;
    }
    EXPECT_LE(misses, 1);
}

TEST(Tour, TheSearchFindsAPlantedTourAmongDecoys) {
    constexpr std::size_t kSize = 120;
    Dice dice(2);
    TourCosts costs(kSize);
    for (std::size_t i = 0; i < kSize; ++i) {
        for (std::size_t j = 0; j < kSize; ++j) costs(i, j) = 1000 + dice.below(1000);
        costs(i, (i + 7) % kSize) = 10;
        // Going to the nearest node takes these, and each leaves a node that only a dear leg can reach.
        if (i % 10 == 0) costs(i, (i + 14) % kSize) = 5;
    }
    EXPECT_EQ(cost_of(costs, searched_tour(costs)), 10 * kSize);
}

class TripOnRandomMap : public testing::Test {
  protected:
    /// The bits of `kind` choose among all the options. Points stay on their nearest roads, as a table's then do.
    TripRequest request_for(std::size_t count, unsigned kind) {
        TripRequest request{.options = {.profile = dice.pick(kProfiles), .shortest = (kind & 8U) != 0},
                            .rules = std::vector<PointRule>(count, {.may_leave_island = false}),
                            .round_trip = (kind & 1U) != 0,
                            .starts_at_first = (kind & 2U) != 0,
                            .ends_at_last = (kind & 4U) != 0};
        while (request.points.size() < count) request.points.push_back(dice.point_in(map.info().extent));
        return request;
    }

    void measure(const TripRequest& request) {
        const Table table = map.table({request.points, request.points, request.options, request.rules, request.rules});
        cells.assign(request.points.size(), std::vector<Measure>(request.points.size()));
        for (std::size_t row = 0; row < cells.size(); ++row) table.row(row, cells[row]);
    }

    [[nodiscard]] double total(const TripRequest& request, const std::vector<std::size_t>& order) const {
        const std::size_t last = order.size() - 1;
        const bool may_end_anywhere = !request.ends_at_last || (request.round_trip && !request.starts_at_first);
        if ((request.starts_at_first && order[0] != 0) || (!may_end_anywhere && order[last] != last)) return kNever;
        double sum = 0;
        for (std::size_t i = 0; i < last + (request.round_trip ? 1 : 0); ++i) {
            const Measure& leg = cells[order[i]][order[(i + 1) % order.size()]];
            if (leg.status != PairStatus::ok) return kNever;
            sum += request.options.shortest ? leg.metres : leg.seconds;
        }
        return sum;
    }

    /// The trip's total, once it is seen to be that of its order on the table.
    [[nodiscard]] double checked_total(const TripRequest& request) const {
        const Trip trip = map.trip(request);
        EXPECT_TRUE(has_each_once(trip.order, request.points.size()));
        EXPECT_EQ(trip.is_round(), request.round_trip);
        const double sum = request.options.shortest ? trip.route().cost.metres : trip.route().cost.seconds;
        EXPECT_NEAR(sum, total(request, trip.order), 1e-6);
        return sum;
    }

    Dice dice{3};
    TestMap town{random_map({.seed = 5, .side = 12})};
    const Map& map = town.map();
    std::vector<std::vector<Measure>> cells;
};

TEST_F(TripOnRandomMap, AgreesWithTryingEveryOrder) {
    int found = 0;
    int refused = 0;
    for (unsigned round = 0; round < 16 * 7 * 3; ++round) {
        SCOPED_TRACE(round);
        const TripRequest request = request_for(2 + round % 7, round);
        measure(request);
        std::vector<std::size_t> order(request.points.size());
        std::iota(order.begin(), order.end(), 0);
        double best = total(request, order);
        while (std::ranges::next_permutation(order).found) best = std::min(best, total(request, order));
        ++(best == kNever ? refused : found);
        if (best == kNever) {
            error_of(ErrorCode::no_route, [&] { (void)map.trip(request); });
        } else {
            EXPECT_NEAR(checked_total(request), best, 1e-6);
        }
    }
    EXPECT_GT(found, 100);
    EXPECT_GT(refused, 10);
}

TEST_F(TripOnRandomMap, ManyStopsKeepTheirEndsAndNoStopIsBetterMoved) {
    for (unsigned kind = 0; kind < 16; ++kind) {
        SCOPED_TRACE(kind);
        TripRequest request = request_for(90, kind);
        measure(request);
        const auto connects = [&](std::size_t a, std::size_t b) {
            return cells[a][b].status == PairStatus::ok && cells[b][a].status == PairStatus::ok;
        };
        std::vector<Coordinate> connected;
        for (std::size_t hub = 0; connected.size() < 30; ++hub) {
            ASSERT_LT(hub, cells.size());
            connected.clear();
            for (std::size_t i = 0; i < cells.size() && connected.size() < 30; ++i) {
                if (connects(hub, i)) connected.push_back(request.points[i]);
            }
        }
        request.points = connected;
        request.rules.resize(connected.size());
        measure(request);
        const double sum = checked_total(request);
        const std::vector<std::size_t> order = map.trip(request).order;
        EXPECT_EQ(map.trip(request).order, order);
        for (auto from = 0; from < std::ssize(order); ++from) {
            for (auto to = 0; to < std::ssize(order); ++to) {
                std::vector<std::size_t> other = order;
                other.erase(other.begin() + from);
                other.insert(other.begin() + to, order[static_cast<std::size_t>(from)]);
                EXPECT_GE(total(request, other), sum - 1e-6);
            }
        }
    }
}

TEST(Trip, FollowsAOneWayStreetWithNoReturn) {
    const SketchMap map(Sketch("a - - - - - - - - - - - - - - - - - - - - b", "a>b"));
    const Coordinate a = map.sketch().at('a');
    const double width = map.sketch().at('b').lon - a.lon;
    TripRequest request{.round_trip = false};
    for (int i = 0; i < 41; ++i) request.points.push_back({a.lat, a.lon + width * ((i * 17 + 5) % 41) / 41});
    const auto longitude = [&](std::size_t stop) { return request.points[stop].lon; };
    EXPECT_TRUE(std::ranges::is_sorted(map.map().trip(request).order, {}, longitude));
    request.round_trip = true;
    error_of(ErrorCode::no_route, [&] { (void)map.map().trip(request); });
}

TEST(Trip, TurnsBackAtAStopUnlessABearingForbidsIt) {
    const SketchMap map(Sketch("a 1 b 2 c - - - d", "ab bc cd"));
    TripRequest request{map.sketch().points("12")};
    EXPECT_NEAR(map.map().trip(request).route().cost.metres, 200, 1);
    request.rules = {{}, {.bearing = {{90, 20}}}};
    EXPECT_GT(map.map().trip(request).route().cost.metres, 290);
}

TEST(Trip, ClosuresChangeTheOrder) {
    Sketch ring("a - b\n|   |\n|   |\nd - c", "ab bc cd da");
    const SketchMap map(ring.ways("ab", "toll=yes"));
    TripRequest request{.points = ring.points("abcd"), .round_trip = false, .starts_at_first = true};
    EXPECT_THAT(map.map().trip(request).order, ElementsAre(0, 1, 2, 3));
    request.options.rules.avoid = {RoadKind::toll};
    EXPECT_THAT(map.map().trip(request).order, ElementsAre(0, 3, 2, 1));
}

TEST(Trip, NamesAStopThatATimedRuleCutsOffOnTheWay) {
    Sketch road("a" + std::string(100, ' ') + "b - c - d", "a>b b>c c>d");
    const SketchMap map(road.ways("c>d", "access:conditional=no @ (08:01-09:00)"));
    TripRequest request{.points = road.points("dab"), .round_trip = false};
    request.options.rules.depart = parse_local_time("2027-03-01T07:00");
    EXPECT_THAT(map.map().trip(request).order, ElementsAre(1, 2, 0));
    request.options.rules.depart = parse_local_time("2027-03-01T08:00");
    EXPECT_THAT(error_of(ErrorCode::no_route, [&] { (void)map.map().trip(request); }),
                AllOf(StartsWith("point 1 "), HasSubstr("timed rule")));
}

TEST(Trip, TakesTheSamePointManyTimes) {
    const SketchMap map(map_p());
    EXPECT_EQ(map.map().trip({std::vector(30, map.sketch().at('b'))}).route().cost.metres, 0);
    EXPECT_NEAR(map.map().trip({map.sketch().points("adadadadadadadadadad")}).route().cost.metres, 600, 2);
}

TEST(Trip, MovesAStopOffAnIslandAndCallsItByItsOwnNumber) {
    OsmData data = grid_map(30, 30);
    data.nodes.insert(data.nodes.end(), {{9001, grid_point(-4, 5)}, {9002, grid_point(-2, 5)}});
    data.ways.push_back({9001, {9001, 9002}, data.ways.front().tags});
    const TestMap town(data);
    const Trip trip = town.map().trip(
        {.points = {grid_point(9, 5), grid_point(20, 5), grid_point(-3, 5), grid_point(3, 5)}, .round_trip = false});
    EXPECT_THAT(trip.order, testing::AnyOf(ElementsAre(1, 0, 3, 2), ElementsAre(2, 3, 0, 1)));
    EXPECT_THAT(notices_of(trip.route(), Notice::Kind::moved_off_island), ElementsAre(StartsWith("Point 3 moved")));
    EXPECT_THAT(town.map().trip({{grid_point(-3, 5), grid_point(-2, 5)}}).route().notices, IsEmpty());
}

TEST(Trip, NamesTheStopThatIsCutOff) {
    const SketchMap map(Sketch("w - a - b - c - d     x - y", "w>a ab bc c>d xy"));
    const auto message = [&](std::string_view stops) {
        return error_of(ErrorCode::no_route, [&] { (void)map.map().trip({map.sketch().points(stops)}); });
    };
    EXPECT_THAT(message("abxc"), StartsWith("point 3 "));
    EXPECT_THAT(message("xabc"), StartsWith("point 1 "));
    EXPECT_THAT(message("adbc"), AllOf(StartsWith("point 2 "), HasSubstr("has no route to")));
    EXPECT_THAT(message("abcw"), AllOf(StartsWith("point 4 "), HasSubstr("cannot be reached")));
    for (const std::size_t count : {std::size_t{1}, TripRequest::kMostStops + 1}) {
        const TripRequest request{std::vector(count, map.sketch().at('a'))};
        EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { (void)map.map().trip(request); }), HasSubstr("2 to 1000"));
    }
}

}  // namespace
}  // namespace osmroute::test
