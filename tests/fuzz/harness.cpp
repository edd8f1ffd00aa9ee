#include "fuzz/harness.hpp"

#include <osmroute/prepare.hpp>
#include <sys/mman.h>

#include <stdexcept>

#include "support/files.hpp"

namespace osmroute::fuzz {

void require(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("broken promise: " + std::string(promise));
}

MemoryFile::MemoryFile(std::string_view content) : file_(::memfd_create("input", MFD_CLOEXEC)) {
    test::write_file(path(), content);
}

std::string town_map(std::vector<std::string> profiles) {
    const test::TempFolder folder;
    const std::filesystem::path map = folder / "town.roads";
    prepare({.inputs = {own_file("town.osm")}, .output = map, .profiles = std::move(profiles), .threads = 1});
    return test::read_file(map);
}

std::filesystem::path own_file(std::string_view name) {
    return std::filesystem::path(OSMROUTE_SOURCE_DIR) / "tests/fuzz" / name;
}

}  // namespace osmroute::fuzz
