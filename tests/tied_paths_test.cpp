#include <gmock/gmock.h>
#include <osmroute/search/astar.hpp>
#include <osmroute/search/bidirectional_astar.hpp>

#include "support/small_graph.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using IntGraph = SmallGraph<int>;
using Path = IntGraph::Path;
using testing::HasSubstr;

void expect_paths(const TiedPaths<int>& tied, const std::set<Path>& expected) {
    std::set<Path> listed;
    for (auto cursor = tied.list(); const std::optional<Path> path = cursor.next();) {
        EXPECT_TRUE(listed.insert(*path).second) << "a path is listed twice";
    }
    EXPECT_EQ(listed, expected);
    EXPECT_EQ(tied.count(), expected.size());
}

/// Calls `check(search)` with each kind of search, set to keep ties.
void for_both_searches(const IntGraph& graph, const auto& check) {
    check(AStar(graph, Ties::all));
    check(BidirectionalAStar(graph, Ties::all));
}

/// From vertex 0 to vertex 3k.
IntGraph diamonds(int count) {
    IntGraph graph{3 * count + 1};
    for (int start = 0; start < 3 * count; start += 3) {
        graph.arcs.insert(
            graph.arcs.end(),
            {{start, start + 1, 1}, {start, start + 2, 2}, {start + 1, start + 3, 2}, {start + 2, start + 3, 1}});
    }
    return graph;
}

TEST(TiedPaths, AreThoseThatBruteForceFinds) {
    Dice dice(1);
    int with_ties = 0;
    for (int i = 0; i < 1500 && !HasFailure(); ++i) {
        // Large enough that both sides of the bidirectional search take turns.
        const IntGraph graph = IntGraph::random(dice, i % 2 == 0 ? 10 : 70, 1, 2);
        const int source = dice.below(graph.size);
        const int target = dice.below(graph.size);
        auto erratic = graph.distances(target, SearchDirection::backward);
        std::set<Path> expected;
        if (erratic[source]) graph.list_paths({source}, target, *erratic[source], expected);
        with_ties += expected.size() > 1 ? 1 : 0;

        for (auto& bound : erratic) bound = dice.chance(0.5) ? bound.value_or(0) : 0;
        AStar one_way(graph, Ties::all);
        one_way.run(source, target, [&](int vertex) { return *erratic[vertex]; });
        expect_paths(one_way.tied_paths(), expected);

        BidirectionalAStar two_way(graph, Ties::all);
        two_way.run(source, target, consistent_bound(graph, target, SearchDirection::backward, dice.below(4)),
                    consistent_bound(graph, source, SearchDirection::forward, dice.below(4)));
        expect_paths(two_way.tied_paths(), expected);
    }
    EXPECT_GT(with_ties, 100);
}

TEST(TiedPaths, DiamondsInARowDoubleTheCount) {
    for (const int count : {1, 2, 10, 63}) {
        for_both_searches(diamonds(count), [&](auto search) {
            EXPECT_EQ(search.run(0, 3 * count), 3 * count);
            EXPECT_EQ(search.tied_paths().count(), std::uint64_t{1} << count);
        });
    }
}

TEST(TiedPaths, TooManyToCountAreStillListedOneByOne) {
    for (const int count : {64, 300}) {
        const IntGraph graph = diamonds(count);
        for_both_searches(graph, [&](auto search) {
            search.run(0, 3 * count);
            const TiedPaths<int> tied = search.tied_paths();
            EXPECT_EQ(tied.count(), std::nullopt);
            auto cursor = tied.list();
            const Path first = cursor.next().value();
            const Path second = cursor.next().value();
            EXPECT_NE(first, second);
            EXPECT_EQ(graph.cost_of(second), 3 * count);
        });
    }
}

TEST(TiedPaths, FreeArcsMayTie) {
    for_both_searches({4, {{0, 1, 0}, {1, 2, 0}, {0, 2, 0}, {2, 3, 1}, {1, 3, 1}}}, [](auto search) {
        EXPECT_EQ(search.run(0, 3), 1);
        expect_paths(search.tied_paths(), {{0, 1, 3}, {0, 2, 3}, {0, 1, 2, 3}});
    });
}

TEST(TiedPaths, AFreeCycleOnThemIsAnErrorThoughOnePathIsFound) {
    for (const int turning_point : {1, 3}) {
        const IntGraph graph{4, {{0, 1, 1}, {1, 2, 1}, {1, turning_point, 0}, {turning_point, 1, 0}}};
        for_both_searches(graph, [](auto search) {
            EXPECT_EQ(search.run(0, 2), 2);
            EXPECT_EQ(search.path(), (Path{0, 1, 2}));
            EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { std::ignore = search.tied_paths(); }),
                        HasSubstr("cycle"));
        });
    }
}

TEST(TiedPaths, AFreeCycleBesideThemDoesNoHarm) {
    for_both_searches({4, {{0, 1, 5}, {0, 2, 1}, {2, 3, 0}, {3, 2, 0}}}, [](auto search) {
        search.run(0, 1);
        expect_paths(search.tied_paths(), {{0, 1}});
    });
}

TEST(TiedPaths, ASecondMeasureBreaksTheTie) {
    for_both_searches(diamonds(2), [](auto search) {
        search.run(0, 6);
        const auto dislike = [](const int* /*tail*/, const int* head) {
            return head != nullptr && (*head == 1 || *head == 5) ? 1 : 0;
        };
        EXPECT_EQ(search.tied_paths().least_by(dislike), (Path{0, 2, 3, 4, 6}));
    });
}

}  // namespace
}  // namespace osmroute::test
