// Boost.Geometry 1.74 itself includes a deprecated header, and rounds to a coarse grid unless told not to.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_GEOMETRY_NO_ROBUSTNESS
// GCC takes the box in its `envelope` for unset.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <gmock/gmock.h>

#include "geo/coordinate.hpp"
#include "geo/point.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"
#include "support/random_map.hpp"
#include "support/real_maps.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

namespace bg = boost::geometry;

using Unit = IsochroneRequest::Unit;
using OnPlane = bg::model::point<double, 2, bg::cs::cartesian>;
using Area = bg::model::multi_polygon<bg::model::polygon<OnPlane, false>>;

/// In the whole units that a map stores, so that nothing is rounded.
OnPlane on_plane(Coordinate at) { return {std::round(at.lon * 1e7), std::round(at.lat * 1e7)}; }

Area area_of(const Contour& contour) {
    Area area;
    for (const Polygon& polygon : contour.polygons) {
        auto& shape = area.emplace_back();
        for (const Ring& ring : polygon) {
            auto& points = &ring == &polygon.front() ? shape.outer() : shape.inners().emplace_back();
            for (const Coordinate at : ring) points.push_back(on_plane(at));
        }
    }
    return area;
}

bool holds(const Contour& contour, Coordinate at) { return bg::covered_by(on_plane(at), area_of(contour)); }

void expect_valid_and_nested(const Isochrone& isochrone) {
    Area inner;
    for (const Contour& contour : isochrone.contours) {
        const Area area = area_of(contour);
        std::string fault;
        EXPECT_TRUE(bg::is_valid(area, fault)) << fault;
        EXPECT_TRUE(holds(contour, isochrone.waypoint.location));
        for (const auto& polygon : inner) {
            for (std::size_t i = 0; i < polygon.outer().size(); i += 7)
                ASSERT_TRUE(bg::covered_by(polygon.outer()[i], area));
        }
        inner = area;
    }
}

/// Counts the points on streets that the table puts well to one side of a limit, and those of them on the wrong side.
struct Tally {
    int within = 0;
    int beyond = 0;
    int left_out = 0;
    int taken_in = 0;

    void add(const Map& map, const IsochroneRequest& request, const std::vector<Coordinate>& points) {
        const Isochrone isochrone = map.isochrone(request);
        expect_valid_and_nested(isochrone);
        TableRequest table{points, {request.point}, request.options};
        table.options.shortest = request.unit == Unit::kilometres;
        if (!request.towards_point) std::swap(table.sources, table.targets);
        const Table rows = map.table(table);
        std::vector<Measure> cells(points.size());
        for (std::size_t row = 0; row < rows.source_count(); ++row)
            rows.row(row, std::span(cells).subspan(row, rows.target_count()));
        for (const Contour& contour : isochrone.contours) {
            const Area area = area_of(contour);
            for (std::size_t i = 0; i < points.size(); ++i) {
                const double value = request.unit == Unit::minutes ? cells[i].seconds / 60 : cells[i].metres / 1000;
                const bool is_inside = bg::covered_by(on_plane(points[i]), area);
                if (cells[i].status != PairStatus::ok || value > 1.25 * contour.limit) {
                    ++beyond;
                    taken_in += is_inside ? 1 : 0;
                } else if (value < 0.8 * contour.limit) {
                    ++within;
                    left_out += is_inside ? 0 : 1;
                }
            }
        }
    }
};

Tally tally_of(const std::filesystem::path& map_file, const char* profile, std::size_t origins, double minutes,
               double kilometres) {
    const Map map(map_file);
    const RoadMap roads(MapFile::open(map_file));
    std::vector<Coordinate> points;
    for (const Sample& sample : sample_streets(roads.profile(profile).graph(), 300, 1)) points.push_back(sample.point);
    Tally tally;
    for (std::size_t i = 0; i < origins; ++i) {
        SCOPED_TRACE(testing::Message() << profile << " at " << to_string(points[i]) << ", case " << i);
        const bool by_length = kilometres > 0 && i % 4 >= 2;
        const double limit = by_length ? kilometres : minutes;
        tally.add(
            map,
            {points[i], {limit, limit / 2}, by_length ? Unit::kilometres : Unit::minutes, i % 2 == 1, false, {profile}},
            points);
    }
    return tally;
}

TEST(Isochrone, AgreesWithTheTableOnRandomMapsAndAcrossTheAntimeridian) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        OsmData data = random_map({seed, 20, seed % 2 == 0 ? Coordinate{60, 11} : Coordinate{-17, 179.991}});
        // Its ferries sail over the town, and an area cannot tell them from the streets beneath.
        for (OsmWay& way : data.ways) {
            if (way.tags.find("route=ferry") != std::string::npos) way.tags = "highway=residential|access=no";
        }
        const TestMap map(data);
        for (const auto& [profile, minutes] : {std::pair("car", 3), {"foot", 12}}) {
            const Tally tally = tally_of(map.map_file(), profile, 8, minutes, 1);
            EXPECT_GT(std::min(tally.within, tally.beyond), 100) << profile;
            EXPECT_EQ(tally.left_out, 0) << profile;
            // Streets that cross without meeting share a cell, which takes the nearer one's band.
            EXPECT_LE(tally.taken_in, tally.beyond / 200) << profile;
        }
    }
}

TEST(Isochrone, DoesNotCrossARiverWithNoBridge) {
    const SketchMap map(Sketch(R"(
a - - - - - - - - - b - - - - - - - - - c
d - - - - - - - - - e - - - - - - - - - f)",
                               "abc def"));
    const Contour contour = map.map().isochrone({map.sketch().at('b'), {10}}).contours.front();
    for (const char node : std::string_view("abcdef"))
        EXPECT_EQ(holds(contour, map.sketch().at(node)), node < 'd') << node;
}

TEST(Isochrone, DoesNotTakeAPrivateShortcutThatARouteGoesRound) {
    const SketchMap map(Sketch(R"(
a - b - - - - - - - - - - - - - - - - - - - - c
    |                                         |
    1                                         |
    |                                         |
f - e - - 2 - - - - - - - - - - - - - - - - - d)",
                               "ab bcde ef")
                            .ways("be", "access=private"));
    for (const bool towards : {false, true}) {
        for (const Unit unit : {Unit::minutes, Unit::kilometres}) {
            const double limit = unit == Unit::minutes ? 2 : 0.8;
            const Contour contour =
                map.map().isochrone({map.sketch().at('a'), {limit}, unit, towards}).contours.front();
            for (const char mark : std::string_view("b1f2")) {
                EXPECT_EQ(holds(contour, map.sketch().at(mark)), mark == 'b' || mark == '1')
                    << mark << (towards ? " to " : " from ") << limit;
            }
        }
    }
}

TEST(Isochrone, LeavesOutAnAvoidedRoadThatAlsoHasATimedRule) {
    const SketchMap map(Sketch("a - - - b - - - 1 - - - c", "ab bc")
                            .ways("bc", "toll=yes|motor_vehicle:conditional=no @ (07:00-09:00)"));
    IsochroneRequest request{map.sketch().at('a'), {10}};
    EXPECT_TRUE(holds(map.map().isochrone(request).contours.front(), map.sketch().at('1')));
    request.options.rules.avoid = {RoadKind::toll};
    EXPECT_FALSE(holds(map.map().isochrone(request).contours.front(), map.sketch().at('1')));
}

TEST(Isochrone, HasAHoleInsideARingRoad) {
    const SketchMap map(Sketch("a - - - - - b" + std::string(6, '\n') + "d - - - - - c", "abcda"));
    const Contour contour = map.map().isochrone({map.sketch().at('a'), {10}}).contours.front();
    ASSERT_EQ(contour.polygons.size(), 1U);
    EXPECT_EQ(contour.polygons.front().size(), 2U);
    EXPECT_FALSE(holds(contour, moved(map.sketch().at('a'), 150, -150)));
}

TEST(Isochrone, CutsStreetsAtTheLimitAndFollowsOneWays) {
    const SketchMap map(Sketch("a - - - - - 1 - - - - - b", "a>b"));
    for (const bool towards : {false, true}) {
        const Isochrone isochrone = map.map().isochrone({map.sketch().at('1'), {0.2}, Unit::kilometres, towards, true});
        ASSERT_EQ(isochrone.streets.size(), 1U);
        const ReachedStreet& street = isochrone.streets.front();
        const Coordinate end = moved(map.sketch().at('1'), towards ? -200 : 200, 0);
        EXPECT_LT(metres_between(to_point(towards ? street.line.front() : street.line.back()), to_point(end)), 1);
        EXPECT_NEAR(towards ? street.from : street.to, 0.2, 1e-6);
        EXPECT_FALSE(holds(isochrone.contours.front(), moved(map.sketch().at('1'), towards ? 50 : -50, 0)));
    }
}

TEST(Isochrone, RefusesLimitsThatMakeNoSense) {
    const SketchMap map(map_p());
    for (const auto& limits : {std::vector<double>{}, {0}, {5, -1}, {NAN}, {1441}, std::vector(61, 1.0)}) {
        EXPECT_THAT(error_of(ErrorCode::bad_request,
                             [&] {
                                 std::ignore = map.map().isochrone({map_p().at('a'), limits});
                             }),
                    testing::HasSubstr("1440 minutes"));
    }
    expect_valid_and_nested(map.map().isochrone({map_p().at('a'), {1e-9, 1440, 1440}}));
}

class RealIsochrone : public RealMapTest {};

TEST_P(RealIsochrone, IsValidAndAgreesWithTheTable) {
    for (const Tally& tally :
         {tally_of(prepared(GetParam()), "car", 4, 8, 4), tally_of(prepared(GetParam()), "foot", 2, 30, 0)}) {
        EXPECT_GT(tally.within, 0);
        EXPECT_LE(tally.left_out, tally.within / 200);
        // Some lie over or under a street that is reached, most of all in Monaco.
        EXPECT_LE(tally.taken_in, tally.beyond / 50);
    }
}

INSTANTIATE_TEST_SUITE_P(Real, RealIsochrone, testing::ValuesIn(real_extracts()), extract_name);

}  // namespace
}  // namespace osmroute::test
