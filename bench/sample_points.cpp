// Prints seeded random places on a map's residential streets, as `vertex,lat,lon`, so that peers get the same queries.
#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "cli/console.hpp"
#include "services/road_map.hpp"
#include "services/sample.hpp"

int main(int argc, char** argv) {
    using namespace osmroute;
    return cli::run_program("sample-points", [&] {
        if (argc != 5) throw Error(ErrorCode::bad_request, "usage: sample-points MAP PROFILE COUNT SEED");
        const RoadMap map(MapFile::open(argv[1]));
        for (const Sample& sample :
             sample_streets(map.profile(argv[2]).graph(), std::stoul(argv[3]), std::stoul(argv[4]))) {
            fmt::print("{},{:.6f},{:.6f}\n", raw(sample.vertex), sample.point.lat, sample.point.lon);
        }
    });
}
