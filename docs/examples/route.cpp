// The routing API: prepare a map, open it, and route on it.
#include <osmroute/map.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 5) {
        std::fputs("usage: example-route REGION.osm.pbf MAP.roads LAT,LON LAT,LON\n", stderr);
        return 2;
    }
    try {
        const osmroute::RouteRequest request{
            .points = {osmroute::parse_coordinate(argv[3]), osmroute::parse_coordinate(argv[4])}};
        osmroute::prepare({.inputs = {argv[1]}, .output = argv[2], .profiles = {"car"}});
        const osmroute::Map map(argv[2]);
        const osmroute::Route route = map.route(request).routes.front();

        std::printf("%.0f m in %.0f s\n", route.cost.metres, route.cost.seconds);
        for (const osmroute::Step& step : route.legs.front().steps) {
            std::printf("%6.0f m  %s\n", step.cost.metres, osmroute::instruction(step).c_str());
        }
    } catch (const osmroute::Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return error.code() == osmroute::ErrorCode::no_route || error.code() == osmroute::ErrorCode::no_road ? 1 : 2;
    }
}
