#pragma once

#include <cstdint>
#include <filesystem>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "checker/tags.hpp"

namespace osmroute::checker {

using OsmId = std::int64_t;

struct RawWay {
    std::vector<OsmId> nodes;  // Without immediate repeats. Some may be missing from the file.
    Tags tags;
};

struct RawRestriction {
    std::vector<OsmId> from_ways;
    std::vector<OsmId> via_nodes;
    std::vector<OsmId> via_ways;
    std::vector<OsmId> to_ways;
    bool has_member_of_wrong_type = false;
    Tags tags;
};

// The highways, ferries and restrictions of a file. Nodes that meet across longitude 180 go by one id throughout.
struct RawMap {
    std::unordered_set<OsmId> nodes;
    std::unordered_map<OsmId, Tags> node_tags;
    std::unordered_map<OsmId, RawWay> ways;
    std::unordered_map<OsmId, RawRestriction> restrictions;
    std::unordered_map<OsmId, OsmId> node_aliases;
};

RawMap load_raw_map(const std::filesystem::path& osm_file);

inline OsmId resolve_alias(const std::unordered_map<OsmId, OsmId>& aliases, OsmId node) {
    const auto alias = aliases.find(node);
    return alias == aliases.end() ? node : alias->second;
}

}  // namespace osmroute::checker
