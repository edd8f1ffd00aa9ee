#pragma once

#include <osmroute/prepare.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "import/osm_file.hpp"
#include "import/tag_store.hpp"
#include "store/facts.hpp"

namespace osmroute {

/// A node's place among the sorted ids of all the nodes that roads use.
enum class NodeRank : std::uint32_t {};

struct RawWay {
    Way way;
    std::uint64_t first_node;
    std::uint32_t node_count;
    std::uint32_t version;
    std::uint32_t file;
};

struct RawRestriction {
    OsmRelationId osm_id{};
    TagSetId tags{};
    std::uint32_t version = 0;
    std::uint32_t file = 0;
    bool has_member_of_wrong_kind = false;
    std::vector<OsmWayId> from{};
    std::vector<OsmNodeId> via_nodes{};
    std::vector<OsmWayId> via_ways{};
    std::vector<OsmWayId> to{};
};

struct NodeTags {
    NodeRank node;
    TagSetId tags;
};

/// The roads of the input as OSM has them, with each object once.
struct RawRoads {
    static constexpr Point kMissing{std::numeric_limits<std::int32_t>::max(), 0};

    [[nodiscard]] std::span<const NodeRank> nodes_of(WayId id) const {
        return std::span(way_nodes).subspan(ways[id].first_node, ways[id].node_count);
    }

    IdVector<WayId, RawWay> ways;              // Sorted by id.
    std::vector<RawRestriction> restrictions;  // Sorted by id.
    std::vector<NodeRank> way_nodes;
    IdVector<NodeRank, OsmNodeId> node_ids;
    IdVector<NodeRank, Point> points;
    std::vector<NodeTags> node_tags;  // Sorted by node.
};

/// Reads the ways and restrictions of all files, then only the nodes that those ways use.
RawRoads read_roads(std::span<const OsmFile> files, const PrepareOptions& options, TagStore& tags,
                    ImportCounts& counts);

}  // namespace osmroute
