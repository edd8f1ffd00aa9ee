// A* on a grid with walls, under the three plane bounds. They change the work and never the cost.
#include <osmroute/search/astar.hpp>
#include <osmroute/search/bounds.hpp>

#include <iomanip>
#include <numbers>

#include "example.hpp"

namespace {

using example::Strings;

struct Grid {
    using Vertex = int;  // Row by row, from the top left.
    using Cost = double;

    [[nodiscard]] std::size_t vertex_count() const { return cells.size(); }

    [[nodiscard]] bool is_open(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y * width < std::ssize(cells) && cells[y * width + x] != '#';
    }

    void successors(Vertex cell, const auto& visit) const {
        const int x = cell % width;
        const int y = cell / width;
        for (const int dy : {-1, 0, 1}) {
            for (const int dx : {-1, 0, 1}) {
                const bool is_diagonal = dx != 0 && dy != 0;
                if ((dx == 0 && dy == 0) || !is_open(x + dx, y + dy)) continue;
                // A diagonal step may not cut the corner of a wall.
                if (is_diagonal && !(has_diagonals && is_open(x + dx, y) && is_open(x, y + dy))) continue;
                visit(cell + dy * width + dx, is_diagonal ? std::numbers::sqrt2 : 1.0);
            }
        }
    }

    [[nodiscard]] Vertex only(char mark) const {
        if (std::ranges::count(cells, mark) == 1) return static_cast<Vertex>(cells.find(mark));
        throw std::runtime_error(std::string("the grid needs exactly one ") + mark + "; S is the start, G the goal");
    }

    bool has_diagonals = false;
    int width = 0;
    std::string cells{};
};

char read_cell(char written) {
    const std::size_t found = std::string(".0#1xXsSgG").find(written);
    if (found == std::string::npos) throw std::runtime_error("a cell is . or 0 (open), #, X or 1 (wall), S or G");
    return "..####SSGG"[found];
}

Grid read_grid(const std::string& path, bool has_diagonals) {
    Grid grid{has_diagonals};
    example::read_lines(path, [&](const Strings& fields) {
        int width = 0;
        for (const std::string& field : fields) {
            for (const char written : field) grid.cells += read_cell(written);
            width += static_cast<int>(field.size());
        }
        if (grid.width == 0) grid.width = width;
        if (width == grid.width) return;
        throw std::runtime_error("this row has " + std::to_string(width) + " cells and the first has " +
                                 std::to_string(grid.width) + "; write . for each open cell");
    });
    return grid;
}

bool search(const Strings& arguments) {
    const std::string neighbours = arguments.size() == 2 ? arguments[1] : "4";
    if (arguments.empty() || arguments.size() > 2 || (neighbours != "4" && neighbours != "8")) {
        throw std::runtime_error("usage: example-grid FILE [4|8]");
    }
    const Grid grid = read_grid(arguments[0], neighbours == "8");
    const int start = grid.only('S');
    const int goal = grid.only('G');

    namespace bounds = osmroute::bounds;
    using Distance = double (*)(double dx, double dy);
    const std::vector<std::pair<std::string, Distance>> distances{
        {"euclidean", bounds::euclidean},
        {"manhattan", grid.has_diagonals ? bounds::scaled_manhattan : bounds::manhattan<double>},
        {"diagonal", bounds::diagonal<double>}};
    osmroute::AStar astar(grid);
    for (const auto& distance : distances) {
        const auto cost = astar.run(start, goal, [&](int cell) {
            const int rows = cell / grid.width - goal / grid.width;
            return distance.second(cell % grid.width - goal % grid.width, rows);
        });
        if (!cost) {
            std::cout << "There is no path from S to G.\n";
            return false;
        }
        std::cout << std::setw(9) << distance.first << ": cost " << std::fixed << std::setprecision(3) << *cost << ", "
                  << astar.settled() << " settled\n";
    }
    std::string picture = grid.cells;
    for (const int cell : astar.path()) {
        if (picture[cell] == '.') picture[cell] = '*';
    }
    for (std::size_t row = 0; row < picture.size(); row += grid.width)
        std::cout << '\n' << picture.substr(row, grid.width);
    std::cout << '\n';
    return true;
}

}  // namespace

int main(int argc, char** argv) { return example::run(argc, argv, search); }
