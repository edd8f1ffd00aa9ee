// Prepares or updates a map through the library, which unlike osm-prep inflates with its host's zlib.
#include <osmroute/error.hpp>
#include <osmroute/prepare.hpp>

#include "cli/console.hpp"

int main(int argc, char** argv) {
    using namespace osmroute;
    return cli::run_program("library-prep", [&] {
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (words.size() == 3 && words[0] == "update") {
            update_speeds({.map = words[1], .speeds = words[2]});
        } else if (words.size() == 3) {
            prepare({.inputs = {words[0]}, .output = words[1], .profiles = {words[2]}});
        } else {
            throw Error(ErrorCode::bad_request, "usage: library-prep EXTRACT MAP PROFILE | update MAP SPEEDS");
        }
    });
}
