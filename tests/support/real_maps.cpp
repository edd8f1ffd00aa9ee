#include "support/real_maps.hpp"

#include <algorithm>
#include <cctype>

#include "support/test_map.hpp"

namespace osmroute::test {

namespace fs = std::filesystem;

fs::path helsinki() { return OSMROUTE_SOURCE_DIR "/data/helsinki.osm.pbf"; }

std::vector<fs::path> real_extracts() {
    const fs::path folder = OSMROUTE_SOURCE_DIR "/../shared/maps";
    std::vector<fs::path> extracts{helsinki()};
    for (const std::string& name : fs::is_directory(folder) ? names_in(folder) : std::vector<std::string>{}) {
        if (name.ends_with(".pbf")) extracts.push_back(folder / name);
    }
    if (extracts.size() == 1) extracts.push_back(folder / "shared_maps");
    return extracts;
}

fs::path prepared(const fs::path& extract) {
    fs::path map = fs::path(OSMROUTE_CACHE_DIR) / extract.filename().replace_extension(".roads");
    const auto changed =
        std::max(fs::last_write_time(OSMROUTE_PROGRAM_DIR "/osmroute-tests"), fs::last_write_time(extract));
    if (!fs::exists(map) || fs::last_write_time(map) <= changed) {
        fs::create_directories(map.parent_path());
        prepare_map({extract}, map);
    }
    return map;
}

void RealMapTest::SetUp() {
    if (!fs::exists(GetParam())) GTEST_SKIP() << "there are no extracts in " << GetParam().parent_path();
}

std::string extract_name(const testing::TestParamInfo<fs::path>& extract) {
    std::string name = extract.param.stem().stem();
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
}

}  // namespace osmroute::test
