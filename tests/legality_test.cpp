#include <gmock/gmock.h>

#include "checker/route_checker.hpp"
#include "geo/coordinate.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"
#include "support/trips.hpp"

namespace osmroute::test {
namespace {

using checker::Traveller;
using checker::Trip;
using testing::IsEmpty;

bool turns_at_stops(std::size_t who) {
    return kTravellers[who] == Traveller::bike || kTravellers[who] == Traveller::foot;
}

/// The whole of a drive. Legs that meet inside a segment both list it.
Trip joined(const Route& route) {
    Trip whole{route.legs.front().nodes, route.legs.front().ways, {}};
    for (std::size_t i = 1; i < route.legs.size(); ++i) {
        const Leg& leg = route.legs[i];
        if (leg.ways.empty() || whole.ways.empty()) continue;
        const std::ptrdiff_t shared = leg.nodes[0] == whole.nodes.end()[-2] && leg.nodes[1] == whole.nodes.back() &&
                                              leg.ways[0] == whole.ways.back()
                                          ? 1
                                          : 0;
        whole.nodes.insert(whole.nodes.end(), leg.nodes.begin() + 1 + shared, leg.nodes.end());
        whole.ways.insert(whole.ways.end(), leg.ways.begin() + shared, leg.ways.end());
    }
    return whole;
}

class Inspector {
  public:
    Inspector(const std::filesystem::path& osm_file, const std::filesystem::path& map_file)
        : checker_(osm_file), map_(map_file), roads_(MapFile::open(map_file)) {}

    /// Trips between any places, which need not connect. Returns how many did.
    int check_legs(int trips) {
        int found = 0;
        const Extent box = map_.info().extent;
        for (int trip = 0; trip < trips; ++trip) {
            const std::size_t who = static_cast<std::size_t>(trip) % kProfiles.size();
            RouteRequest request{
                .options = {.profile = kProfiles[who], .shortest = dice_.chance(0.3), .max_snap_metres = 2e7}};
            // A driver's later leg cannot be judged apart from those before it; `check_tours` has those.
            request.points.resize(turns_at_stops(who) ? 2 + dice_.below(2) : 2);
            for (Coordinate& point : request.points) point = dice_.point_in(box);
            const std::optional<RouteResult> result = route_by_all(map_, request);
            if (!result) continue;
            ++found;
            for (const Leg& leg : result->routes.front().legs) expect_legal(who, trip_of(leg), request);
            if (request.options.shortest) continue;
            // It may take another of several tied routes.
            request.options.algorithm = Algorithm::index;
            const Route indexed = map_.route(request).routes.front();
            for (const Leg& leg : indexed.legs) expect_legal(who, trip_of(leg), request);
        }
        return found;
    }

    /// Trips within the largest network. There a driver can always go on from a via point, so the drive must be
    /// legal as a whole.
    void check_tours(std::size_t tours) {
        constexpr std::size_t kStops = 4;
        for (std::size_t who = 0; who < kProfiles.size(); ++who) {
            const TurnGraph& graph = roads_.profile(kProfiles[who]).graph();
            const std::vector<Sample> samples = sample_streets(graph, tours * kStops, who);
            for (std::size_t tour = 0; tour < tours; ++tour) {
                RouteRequest request{.options = {kProfiles[who], tour % 3 == 0}};
                for (const Sample& sample : std::span(samples).subspan(tour * kStops, kStops)) {
                    const std::int64_t way = raw(graph.network.way(edge_of(graph.edges[sample.vertex])).osm_id);
                    if (map_.nearest(sample.point, request.options).front().way == way)
                        request.points.push_back(sample.point);
                }
                if (request.points.size() < 2) continue;
                const Route route = map_.route(request).routes.front();
                if (turns_at_stops(who)) {
                    for (const Leg& leg : route.legs) expect_legal(who, trip_of(leg), request);
                } else {
                    expect_legal(who, joined(route), request);
                }
            }
        }
    }

  private:
    void expect_legal(std::size_t who, const Trip& trip, const RouteRequest& request) const {
        std::string arguments =
            "--profile " + request.options.profile + (request.options.shortest ? " --shortest" : "");
        for (const Coordinate point : request.points) arguments += ' ' + to_string(point);
        EXPECT_THAT(checker_.violations(kTravellers[who], trip), IsEmpty()) << arguments;
    }

    checker::RouteChecker checker_;
    Map map_;
    RoadMap roads_;
    Dice dice_{1};
};

// About one seed in a hundred, though none of these, has an only_ restriction whose members join at either end and
// prescribe turning back. The router obeys both readings and the checker neither, which the rules leave open.
TEST(Legality, TheCheckerAcceptsEveryRouteOnRandomMaps) {
    constexpr int kMaps = 40;
    constexpr int kTrips = 160;
    int found = 0;
    for (std::uint64_t seed = 0; seed < kMaps && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const TestMap map(random_map({.seed = seed, .side = seed % 10 == 0 ? 20 : 8}));
        Inspector inspector(map.osm_file(), map.map_file());
        found += inspector.check_legs(kTrips);
        inspector.check_tours(15);
    }
    EXPECT_GT(found, kMaps * kTrips / 3);
}

TEST(Legality, TheCheckerObjectsWhenRestrictionsAreIgnored) {
    OsmData data = random_map({});
    const TestMap restricted(data);
    data.relations.clear();
    const TestMap unrestricted(data);
    const checker::RouteChecker checker(restricted.osm_file());
    const Extent box = unrestricted.map().info().extent;
    Dice dice(1);
    std::size_t violations = 0;
    for (int trip = 0; trip < 200; ++trip) {
        const auto result = route_by_all(unrestricted.map(), {{dice.point_in(box), dice.point_in(box)}});
        if (result)
            violations += checker.violations(Traveller::car, trip_of(result->routes.front().legs.front())).size();
    }
    EXPECT_GT(violations, 0U);
}

class RealLegality : public RealMapTest {};

TEST_P(RealLegality, TheCheckerAcceptsEveryRoute) {
    Inspector inspector(GetParam(), prepared(GetParam()));
    EXPECT_GT(inspector.check_legs(12), 0);
    inspector.check_tours(12);
}

INSTANTIATE_TEST_SUITE_P(Real, RealLegality, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
