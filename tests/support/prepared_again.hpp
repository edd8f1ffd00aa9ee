#pragma once

#include <filesystem>

#include "support/test_map.hpp"

namespace osmroute::test {

/// Prepares a test map's data in another way, for all of `kProfiles`. The file lasts until the next call.
inline std::filesystem::path prepared_again(const TestMap& map, PrepareOptions options) {
    options.inputs = {map.osm_file()};
    options.output = map.map_file().replace_filename("again.roads");
    options.profiles = {kProfiles.begin(), kProfiles.end()};
    prepare(options);
    return options.output;
}

inline Map without_index(const TestMap& map) { return Map(prepared_again(map, {.build_index = false})); }

}  // namespace osmroute::test
