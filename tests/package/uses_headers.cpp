#include <osmroute/search/astar.hpp>
#include <osmroute/search/bidirectional_astar.hpp>

#include <iostream>

namespace {

/// From each number, add one or double it.
struct Numbers {
    using Vertex = int;
    using Cost = int;

    void successors(int number, const auto& visit) const {
        visit(number + 1, 1);
        visit(number * 2, 1);
    }

    void predecessors(int number, const auto& visit) const {
        visit(number - 1, 1);
        if (number % 2 == 0) visit(number / 2, 1);
    }
};

}  // namespace

int main() {
    try {
        const Numbers numbers;
        return osmroute::AStar(numbers).run(1, 100) == 8 && osmroute::BidirectionalAStar(numbers).run(1, 100) == 8 ? 0
                                                                                                                   : 1;
    } catch (const osmroute::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
