#pragma once

#include <osmroute/coordinate.hpp>

#include <cstdint>
#include <string>
#include <vector>

/// Tags are written as in "highway=primary|maxspeed=30 mph", with "¦" for a "|" inside a value. `attributes` is further
/// XML, such as "version='2'".
namespace osmroute::test {

struct OsmNode {
    std::int64_t id = 0;
    Coordinate at{};
    std::string tags{};
    std::string attributes{};
};

struct OsmWay {
    std::int64_t id = 0;
    std::vector<std::int64_t> nodes{};
    std::string tags{};
    std::string attributes{};
};

struct OsmMember {
    std::string type;
    std::int64_t id = 0;
    std::string role;
};

struct OsmRelation {
    std::int64_t id = 0;
    std::vector<OsmMember> members{};
    std::string tags{};
    std::string attributes{};
};

struct OsmData {
    std::vector<OsmNode> nodes{};
    std::vector<OsmWay> ways{};
    std::vector<OsmRelation> relations{};

    /// The objects alone: nodes, ways, then relations.
    [[nodiscard]] std::string elements() const;
    [[nodiscard]] std::string xml() const;
};

/// An OSM XML document around some elements.
std::string osm_xml(const std::string& elements);

/// The place so many metres from `origin`.
Coordinate moved(Coordinate origin, double east, double north);

}  // namespace osmroute::test
