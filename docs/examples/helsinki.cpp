// The routing API at its shortest. Run it in the folder that holds data/.
#include <osmroute/map.hpp>

#include <cstdio>
#include <vector>

int main() try {
    osmroute::prepare({.inputs = {"data/helsinki.osm.pbf"}, .output = "helsinki.roads"});
    const osmroute::Map map("helsinki.roads");
    const std::vector<osmroute::Coordinate> points{{60.1665, 24.9403}, {60.1690, 24.9515}};
    const osmroute::RouteResult ride = map.route({.points = points, .options = {.profile = "bike"}});
    const double metres = ride.routes.front().cost.metres;

    const osmroute::Rules van{.avoid = {osmroute::RoadKind::toll}, .height = 3.2};
    const osmroute::RouteResult delivery = map.route({.points = points, .options = {.rules = van}});

    std::printf("%.0f m by bike, %.0f m by van\n", metres, delivery.routes.front().cost.metres);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
