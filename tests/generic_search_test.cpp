#include <gmock/gmock.h>
#include <osmroute/search/astar.hpp>
#include <osmroute/search/bidirectional_astar.hpp>
#include <osmroute/search/bounds.hpp>

#include <limits>
#include <map>

#include "support/small_graph.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto kForward = SearchDirection::forward;
constexpr auto kBackward = SearchDirection::backward;

template <class Cost>
class GenericSearch : public testing::Test {
  protected:
    static constexpr int kSize = 24;

    /// Calls `check(graph, unit)` on graphs with free arcs, and with costs inside and far beyond the queue's window.
    void for_many_graphs(const auto& check) {
        for (int i = 0; i < 150 && !HasFailure(); ++i) {
            // Quarters add up exactly in floating point.
            const Cost unit = std::floating_point<Cost> ? static_cast<Cost>(0.25) : dice.pick(std::array{1, 1, 3001});
            check(SmallGraph<Cost>::random(dice, kSize, 0, 12, unit), unit);
        }
    }

    static void expect_cheapest(const SmallGraph<Cost>& graph, auto& search, int source, int target,
                                const auto&... bounds) {
        const std::optional<Cost> expected = graph.distances(source, kForward)[target];
        ASSERT_EQ(search.run(source, target, bounds...), expected);
        const std::vector<int> path = search.path();
        ASSERT_EQ(graph.cost_of(path), expected);
        EXPECT_TRUE(path.empty() || (path.front() == source && path.back() == target));
    }

    Dice dice{1};
};

using CostTypes = testing::Types<int, std::int64_t, double>;
TYPED_TEST_SUITE(GenericSearch, CostTypes);

TYPED_TEST(GenericSearch, OneWayStaysRightUnderAnInconsistentBound) {
    this->for_many_graphs([&](const auto& graph, TypeParam /*unit*/) {
        AStar search(graph);
        for (int target = 0; target < graph.size; target += 3) {
            auto bounds = graph.distances(target, kBackward);
            for (auto& bound : bounds) bound = this->dice.chance(0.5) ? bound.value_or(7) : 0;
            this->expect_cheapest(graph, search, this->dice.below(graph.size), target,
                                  [&](int v) { return *bounds[v]; });
        }
    });
}

TYPED_TEST(GenericSearch, BidirectionalIsRightUnderConsistentBounds) {
    this->for_many_graphs([&](const auto& graph, TypeParam unit) {
        BidirectionalAStar search(graph);
        const auto any_cap = [&] { return static_cast<TypeParam>(unit * this->dice.below(30)); };
        for (int target = 0; target < graph.size; target += 3) {
            const int source = this->dice.below(graph.size);
            this->expect_cheapest(graph, search, source, target, consistent_bound(graph, target, kBackward, any_cap()),
                                  consistent_bound(graph, source, kForward, any_cap()));
        }
    });
}

TYPED_TEST(GenericSearch, ANegativeWeightOrAnUnknownVertexIsAnError) {
    const SmallGraph<TypeParam> graph{4, {{0, 1, 1}, {1, 2, -1}}};
    const auto check = [](auto search) {
        EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { search.run(0, 2); }), HasSubstr("negative weight"));
        EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { search.run(0, 4); }), HasSubstr("unknown vertex 4"));
        EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { search.run(-1, 0); }), HasSubstr("unknown vertex -1"));
        EXPECT_EQ(search.run(3, 3), TypeParam{0});
    };
    check(AStar(graph));
    check(BidirectionalAStar(graph));
}

TEST(GenericGraphs, CostsThatOverflowOrAreNotNumbersAreErrors) {
    const SmallGraph<int> huge{4, {{0, 1, 1'000'000'000}, {1, 2, 1'000'000'000}, {2, 3, 1'000'000'000}}};
    EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { AStar(huge).run(0, 3); }), HasSubstr("wider type"));
    const SmallGraph<double> nan{2, {{0, 1, std::numeric_limits<double>::quiet_NaN()}}};
    EXPECT_THAT(error_of(ErrorCode::bad_request, [&] { AStar(nan).run(0, 1); }), HasSubstr("not a number"));
}

TEST(GenericGraphs, SeveralSourcesAndTargetsCountTheirOwnCosts) {
    const SmallGraph<int> graph{4, {{0, 2, 1}, {0, 3, 4}, {1, 2, 5}, {1, 3, 6}}};
    const std::vector<Terminal<int, int>> sources{{0, 10}, {1, 0}};
    const std::vector<Terminal<int, int>> targets{{2, 3}, {3, 1}};
    const auto check = [&](auto search) {
        EXPECT_EQ(search.run(sources, targets), 7);
        EXPECT_THAT(search.path(), ElementsAre(1, 3));
    };
    check(AStar(graph));
    check(BidirectionalAStar(graph));
}

/// Endless: every text of a's and b's, each a letter away from its neighbours.
struct Texts {
    using Vertex = std::string;
    using Cost = int;

    static void successors(const std::string& text, auto&& visit) {
        visit(text + 'a', 1);
        visit(text + 'b', 1);
        if (!text.empty()) visit(text.substr(0, text.size() - 1), 1);
    }
    static void predecessors(const std::string& text, auto&& visit) { successors(text, visit); }
};

TEST(GenericGraphs, RunsOnAGeneratedGraphOfStrings) {
    const Texts graph;
    const auto check = [](auto search) {
        EXPECT_EQ(search.run("abb", "aab"), 4);
        EXPECT_THAT(search.path(), ElementsAre("abb", "ab", "a", "aa", "aab"));
        EXPECT_EQ(search.run("b", ""), 1);
        EXPECT_THAT(search.path(), ElementsAre("b", ""));
    };
    check(AStar(graph));
    check(BidirectionalAStar(graph));
}

TEST(GenericGraphs, TheObserverSeesEachStep) {
    const SmallGraph<int> graph{128,
                                {{'A', 'B', 4},
                                 {'A', 'C', 3},
                                 {'B', 'E', 12},
                                 {'B', 'F', 5},
                                 {'C', 'E', 10},
                                 {'C', 'D', 7},
                                 {'D', 'E', 2},
                                 {'E', 'Z', 5},
                                 {'F', 'Z', 16}}};
    const std::map<int, int> bounds{{'A', 14}, {'B', 12}, {'C', 11}, {'D', 6}, {'E', 4}, {'F', 11}, {'Z', 0}};
    std::string settled;
    std::vector<std::pair<int, int>> ways_to_e;
    const auto observer = [&](const SearchEvent<int, int>& event) {
        EXPECT_EQ(event.bound, bounds.at(event.vertex));
        EXPECT_EQ(event.predecessor.has_value(), event.vertex != 'A');
        if (event.kind == SearchEvent<int, int>::Kind::settled) {
            settled += static_cast<char>(event.vertex);
        } else if (event.vertex == 'E') {
            ways_to_e.emplace_back(*event.predecessor, event.cost);
        }
    };
    AStar search(graph);
    EXPECT_EQ(search.run(
                  'A', 'Z', [&](int vertex) { return bounds.at(vertex); }, observer),
              17);
    EXPECT_THAT(search.path(), ElementsAre('A', 'C', 'D', 'E', 'Z'));
    EXPECT_EQ(settled.size(), search.settled());
    EXPECT_THAT(settled, testing::MatchesRegex("AC[BDE]{3}Z"));
    EXPECT_THAT(ways_to_e, ElementsAre(testing::Pair('C', 13), testing::Pair('D', 12)));
}

TEST(GenericGraphs, ExploringStopsAtTheLimit) {
    const SmallGraph<int> graph{4, {{0, 2, 3}, {0, 1, 5}, {2, 3, 3}}};
    std::vector<int> settled;
    AStar(graph).explore(std::vector<Terminal<int, int>>{{0, 0}}, 6, [&](const auto& event) {
        if (event.kind == SearchEvent<int, int>::Kind::settled) settled.push_back(event.vertex);
    });
    EXPECT_THAT(settled, ElementsAre(0, 2, 1));
}

TEST(Bounds, MeasureWhatTheirNamesSay) {
    EXPECT_EQ(bounds::great_circle(2, -3, 6), 7);
    EXPECT_EQ(bounds::euclidean(3, -4), 5);
    EXPECT_EQ(bounds::manhattan(3, -4), 7);
    EXPECT_EQ(bounds::diagonal(3, -4), 4);
    EXPECT_DOUBLE_EQ(bounds::scaled_manhattan(-1, 1), bounds::euclidean(1, 1));
}

template <class Queue>
void expect_sorted_order(int spread) {
    Dice dice(spread);
    Queue queue;
    std::set<std::pair<std::int64_t, int>> expected;
    std::int64_t last = 0;
    for (int step = 0; step < 20'000; ++step) {
        ASSERT_EQ(queue.size(), expected.size());
        if (step % 5000 == 0) {
            queue.clear();
            expected.clear();
        } else if (expected.empty() || dice.chance(0.52)) {
            // An inconsistent bound gives keys below the last one, and a potential gives negative ones.
            const std::int64_t key = last + dice.below(spread) - spread / 8;
            queue.push(key, step);
            expected.emplace(key, step);
        } else {
            const auto top = queue.pop();
            ASSERT_EQ(last = top.key, expected.begin()->first);
            ASSERT_EQ(expected.erase({top.key, top.value}), 1U);
        }
    }
}

TEST(Queues, PopInOrderOfKey) {
    for (const int spread : {3, 500, 20'000, 1'000'000}) {
        expect_sorted_order<detail::HeapQueue<std::int64_t, int>>(spread);
        expect_sorted_order<detail::BucketQueue<std::int64_t, int>>(spread);
    }
}

}  // namespace
}  // namespace osmroute::test
