#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
// Boost.Geometry 1.74 itself includes a deprecated header.
#define BOOST_ALLOW_DEPRECATED_HEADERS

#include <gtest/gtest.h>

#include <set>

#include "geo/box_tree.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

namespace bg = boost::geometry;

using OnSphere = bg::model::point<double, 2, bg::cs::spherical_equatorial<bg::degree>>;
using SphereSegment = bg::model::segment<OnSphere>;
using InSpace = bg::model::point<double, 3, bg::cs::cartesian>;
using OnPlane = bg::model::point<float, 2, bg::cs::cartesian>;
using PlaneBox = bg::model::box<OnPlane>;

constexpr Extent kGlobe{-90, -180, 90, 180};
constexpr std::array<Extent, 3> kRegions{{{48, 11, 48.1, 11.1}, {78, -16, 78.1, -15.5}, {-17, 179.95, -16.9, -179.95}}};

OnSphere on_sphere(Coordinate at) { return {at.lon, at.lat}; }
PlaneBox on_plane(const Box& box) { return {{box.west, box.south}, {box.east, box.north}}; }

InSpace in_3d(Point at) {
    const SpacePoint place = in_space(at);
    return {1.0 * place.x, 1.0 * place.y, 1.0 * place.z};
}

double boost_metres(Coordinate from, const auto& to) { return bg::distance(on_sphere(from), to) * kEarthRadiusMetres; }
double boost_metres(Point from, Point to) { return boost_metres(from.coordinate(), on_sphere(to.coordinate())); }

TEST(Distance, EqualsBoostGeometrysAtEveryScale) {
    Dice dice(1);
    for (int i = 0; i < 20'000; ++i) {
        const Coordinate from = dice.point_in({-85, -180, 85, 180});
        const double reach = std::pow(10, dice.between(-1, 5));
        const Point a = to_point(from);
        const Point b = to_point(i % 4 == 0 ? dice.point_in(kGlobe)
                                            : moved(from, dice.between(-reach, reach), dice.between(-reach, reach)));
        const double expected = boost_metres(a, b);
        ASSERT_NEAR(metres_between(a, b), expected, 1e-3 + expected * 1e-5);
        ASSERT_LE(chord_centimetres(in_space(a), in_space(b)), expected * 100 + 2);
    }
}

TEST(Distance, IsRightAtThePolesAndAntipodes) {
    const auto metres = [](Coordinate a, Coordinate b) { return metres_between(to_point(a), to_point(b)); };
    EXPECT_NEAR(metres({90, 0}, {-90, 0}), 180 * kMetresPerDegree, 0.01);
    EXPECT_NEAR(metres({0, 0}, {0, 180}), 180 * kMetresPerDegree, 0.01);
    EXPECT_NEAR(metres({90, 0}, {90, 123}), 0, 0.01);
    EXPECT_EQ(metres({10, 180}, {10, -180}), 0);
}

TEST(BoxTree, FindsTheBoxesOfBoostsRTreeAndOnlyNearMissesBesides) {
    Dice dice(1);
    const auto any_box = [&](double metres) {
        const Coordinate corner = dice.point_in(kRegions.front());
        return box_around(
            std::array{to_point(corner), to_point(moved(corner, dice.between(0, metres), dice.between(0, metres)))});
    };
    // Around the sizes at which the tree gains a level.
    for (const std::size_t count : {1, 15, 16, 17, 256, 257, 4097}) {
        std::vector<Box> boxes;
        bg::index::rtree<std::pair<PlaneBox, std::size_t>, bg::index::quadratic<16>> reference;
        for (std::size_t i = 0; i < count; ++i) reference.insert({on_plane(boxes.emplace_back(any_box(500))), i});
        const BoxTree::Arrays tree = BoxTree::build(boxes);
        for (int query = 0; query < 100; ++query) {
            const Box window = any_box(5000);
            std::vector<std::pair<PlaneBox, std::size_t>> hits;
            reference.query(bg::index::intersects(on_plane(window)), std::back_inserter(hits));
            std::multiset<std::size_t> found;
            BoxTree(tree.leaves, tree.nodes, count).search_within(window, [&](std::size_t item) {
                found.insert(item);
            });
            for (const auto& hit : hits) ASSERT_EQ(found.count(hit.second), 1U) << count << " boxes";
            // Leaves round their boxes outward, by a few 255ths of the region at most.
            for (const std::size_t item : found)
                ASSERT_LT(bg::distance(on_plane(boxes.at(item)), on_plane(window)), 2e-3);
        }
    }
}

TEST(BoxTree, GathersEveryPointNearEachCentre) {
    Dice dice(1);
    for (const Extent& region : kRegions) {
        std::vector<Point> points(5000);
        for (Point& point : points) point = to_point(dice.point_in(region));
        std::vector<Box> boxes(points.size());
        std::ranges::transform(points, boxes.begin(), [](Point point) { return box_around({&point, 1}); });
        const BoxTree::Arrays tree = BoxTree::build(boxes);
        const std::span<const Point> centres = std::span(points).first(40);
        UninitializedVector<BoxTree::Near> found;
        BoxTree(tree.leaves, tree.nodes, boxes.size()).gather_near(centres, 500, found);
        ASSERT_TRUE(std::ranges::is_sorted(found, {}, &BoxTree::Near::centre));
        std::set<std::pair<std::size_t, std::size_t>> pairs;
        for (const BoxTree::Near& near : found) {
            ASSERT_LE(near.metres, metres_between(centres[near.centre], points[near.item]) * 1.01);
            pairs.emplace(near.centre, near.item);
        }
        for (std::size_t centre = 0; centre < centres.size(); ++centre) {
            if (metres_between(centres[centre], {centres[centre].lat, Point::kHalfCircle}) < 520) continue;
            for (std::size_t item = 0; item < points.size(); ++item)
                ASSERT_TRUE(metres_between(centres[centre], points[item]) > 490 || pairs.contains({centre, item}));
        }
    }
}

TEST(BoxTree, FindsTheSameNearestPointAsBruteForceAndBoostsRTree) {
    Dice dice(1);
    for (const Extent& region : kRegions) {
        std::vector<Point> points;
        std::vector<Box> boxes;
        // In space, as Boost 1.74 can miss the nearest point on the sphere.
        bg::index::rtree<std::pair<InSpace, Point>, bg::index::quadratic<16>> reference;
        for (int i = 0; i < 300; ++i) {
            boxes.push_back(box_around({&points.emplace_back(to_point(dice.point_in(region))), 1}));
            reference.insert({in_3d(points.back()), points.back()});
        }
        const BoxTree::Arrays tree = BoxTree::build(boxes);
        for (int query = 0; query < 500; ++query) {
            const Point centre = to_point(dice.point_in(region));
            double found = 1e6;
            BoxTree(tree.leaves, tree.nodes, boxes.size()).search_near(centre, found, [&](std::size_t item) {
                return found = std::min(found, metres_between(centre, points[item]));
            });
            double brute = 1e6;
            for (const Point point : points) brute = std::min(brute, metres_between(centre, point));
            std::pair<InSpace, Point> nearest;
            reference.query(bg::index::nearest(in_3d(centre), 1), &nearest);
            ASSERT_NEAR(found, brute, 0.01);
            ASSERT_NEAR(found, boost_metres(centre, nearest.second), 0.03);
        }
    }
}

TEST(Snapping, FindsTheSameSegmentAsBruteForce) {
    for (const Coordinate origin : {Coordinate{48, 11}, Coordinate{78, -16}, Coordinate{-17, 179.995}}) {
        const OsmData data = random_map({.side = 10, .origin = origin, .has_rules = false});
        std::vector<SphereSegment> segments;
        for (const OsmWay& way : data.ways) {
            for (std::size_t i = 1; i < way.nodes.size(); ++i) {
                segments.emplace_back(on_sphere(data.nodes[way.nodes[i - 1] - 1].at),
                                      on_sphere(data.nodes[way.nodes[i] - 1].at));
            }
        }
        const TestMap map(data);
        Dice dice(1);
        for (int query = 0; query < 300; ++query) {
            const Coordinate point = moved(origin, dice.between(-300, 1200), dice.between(-300, 1200));
            double brute = 1e6;
            for (const SphereSegment& segment : segments) brute = std::min(brute, boost_metres(point, segment));
            const std::vector<Waypoint> found = map.map().nearest(point, {}, 5);
            ASSERT_NEAR(found.front().metres, brute, 0.11);
            ASSERT_NEAR(boost_metres(point, on_sphere(found.front().location)), brute, 0.11);
            ASSERT_EQ(found.size(), 5U);
            for (std::size_t i = 1; i < found.size(); ++i) ASSERT_GE(found[i].metres, found[i - 1].metres - 0.11);
            ASSERT_EQ(map.map().route({{point, point}}).waypoints.front().location, found.front().location);
        }
    }
}

}  // namespace
}  // namespace osmroute::test
