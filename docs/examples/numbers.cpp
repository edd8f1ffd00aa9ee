// The smallest graph of one's own: how few steps of adding 1 or doubling lead from 1 to 100?
#include <osmroute/search/astar.hpp>

#include <cstdint>
#include <iostream>
#include <optional>
#include <vector>

namespace {

struct Numbers {
    using Vertex = int;
    using Cost = int;  // A signed integer or floating-point type.
    void successors(int n, const auto& visit) const {
        visit(n + 1, 1);  // The head of an arc, and its cost.
        visit(n * 2, 1);
    }
};

void print(const std::vector<int>& path) {
    for (const int n : path) std::cout << ' ' << n;
    std::cout << '\n';
}

void find_one() {
    const Numbers graph;
    osmroute::AStar search(graph);
    const std::optional<int> cost = search.run(1, 100);  // A bound and an observer may follow.
    const std::vector<int> path = search.path();

    std::cout << cost.value() << " steps:";
    print(path);
}

void find_all() {
    const Numbers graph;
    osmroute::AStar search(graph, osmroute::Ties::all);
    search.run(1, 100);
    const auto ties = search.tied_paths();
    const std::optional<std::uint64_t> count = ties.count();  // Nothing if too many for 64 bits.
    for (auto cursor = ties.list(); const auto path = cursor.next();) print(*path);

    std::cout << "Paths of that length: " << count.value() << '\n';
}

}  // namespace

int main() try {
    find_one();
    find_all();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
