#include <osmroute/map.hpp>

#include <iostream>

int main() {
    try {
        const osmroute::MapInfo info = osmroute::prepare({.inputs = {"helsinki.osm.pbf"}, .output = "library.roads"});
        const auto result = osmroute::Map("library.roads").route({.points = info.profiles.front().example});
        const double metres = result.routes.front().cost.metres;
        std::cout << "osmroute " << osmroute::version() << " found a route of " << metres << " m\n";
        return metres > 0 ? 0 : 1;
    } catch (const osmroute::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
