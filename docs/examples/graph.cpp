// A* on a stored graph, with an observer that prints the table of costs at each step.
#include <osmroute/search/astar.hpp>

#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <map>
#include <set>

#include "example.hpp"

namespace {

using example::Strings;

struct Network {
    using Vertex = std::size_t;
    using Cost = double;

    struct Node {
        std::string name;
        std::vector<std::pair<Vertex, Cost>> arcs{};
        Cost bound = 0;
    };

    [[nodiscard]] std::size_t vertex_count() const { return nodes.size(); }

    void successors(Vertex tail, const auto& visit) const {
        for (const auto& [head, cost] : nodes[tail].arcs) visit(head, cost);
    }

    Vertex add(const std::string& name) {
        const auto [entry, is_new] = numbers.try_emplace(example::lower_case(name), nodes.size());
        if (is_new) nodes.push_back({name});
        return entry->second;
    }

    [[nodiscard]] Vertex find(const std::string& name) const {
        const auto entry = numbers.find(example::lower_case(name));
        if (entry != numbers.end()) return entry->second;
        throw std::runtime_error("unknown vertex '" + name + "': no line FROM TO WEIGHT names it");
    }

    std::vector<Node> nodes;
    std::map<std::string, Vertex> numbers;
};

double read_cost(const std::string& text) {
    char* end = nullptr;
    const double cost = std::strtod(text.c_str(), &end);
    if (*end != '\0' || !std::isfinite(cost)) throw std::runtime_error("'" + text + "' is not a number such as 4.5");
    if (cost < 0) throw std::runtime_error(text + " is negative; A* needs weights and bounds of 0 or more");
    return cost;
}

Network read_network(const std::string& path, bool both_ways) {
    const std::set<std::string> headings{"weight", "cost", "distance", "bound", "heuristic"};
    Network network;
    std::vector<std::pair<std::string, double>> bounds;
    example::read_lines(path, [&](const Strings& fields) {
        if (fields.front().starts_with('#') || headings.contains(example::lower_case(fields.back()))) return;
        if (fields.size() == 2) return bounds.push_back({fields[0], read_cost(fields[1])});
        if (fields.size() != 3) throw std::runtime_error("write an arc as FROM TO WEIGHT, a bound as VERTEX BOUND");
        const auto tail = network.add(fields[0]);
        const auto head = network.add(fields[1]);
        network.nodes[tail].arcs.emplace_back(head, read_cost(fields[2]));
        if (both_ways) network.nodes[head].arcs.emplace_back(tail, read_cost(fields[2]));
    });
    for (const auto& [name, bound] : bounds) network.nodes[network.find(name)].bound = bound;
    return network;
}

using Event = osmroute::SearchEvent<Network::Vertex, Network::Cost>;

void print_row(const auto&... cells) { ((std::cout << ' ' << std::setw(8) << cells), ...) << '\n'; }

void print_table(const Network& network, const std::map<Network::Vertex, Event>& table) {
    print_row("vertex", "cost", "bound", "total", "previous", "state");
    for (const auto& [vertex, last] : table) {
        print_row(network.nodes[vertex].name, last.cost, last.bound, last.cost + last.bound,
                  last.predecessor ? network.nodes[*last.predecessor].name : "-",
                  last.kind == Event::Kind::settled ? "settled" : "queued");
    }
    std::cout << '\n';
}

bool search(const Strings& arguments) {
    const bool both_ways = arguments.size() == 4 && arguments[3] == "--both-ways";
    if (arguments.size() != 3 && !both_ways)
        throw std::runtime_error("usage: example-graph FILE FROM TO [--both-ways]");
    const Network network = read_network(arguments[0], both_ways);
    const auto source = network.find(arguments[1]);
    const auto target = network.find(arguments[2]);

    std::cout << std::setprecision(12);
    std::map<Network::Vertex, Event> table;
    int step = 0;
    const auto observer = [&](const Event& event) {
        table.insert_or_assign(event.vertex, event);
        if (event.kind != Event::Kind::settled) return;
        std::cout << "Step " << ++step << ": take " << network.nodes[event.vertex].name << '\n';
        print_table(network, table);
    };
    const auto bound = [&](Network::Vertex vertex) { return network.nodes[vertex].bound; };
    osmroute::AStar astar(network);
    const auto cost = astar.run(source, target, bound, observer);
    if (!cost) {
        std::cout << "There is no path from " << arguments[1] << " to " << arguments[2] << ".\n";
        return false;
    }
    for (const auto vertex : astar.path()) std::cout << (vertex == source ? "" : "-") << network.nodes[vertex].name;
    std::cout << " costs " << *cost << '\n';
    // Without a bound this is Dijkstra's algorithm, which a bound that is too high cannot mislead.
    if (const double least = astar.run(source, target).value_or(*cost); least < *cost * (1 - 1e-12)) {
        std::cerr << "A bound overestimates, so A* missed a path that costs " << least << ".\n";
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) { return example::run(argc, argv, search); }
