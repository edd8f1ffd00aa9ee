#pragma once

#include <osmroute/coordinate.hpp>
#include <osmroute/prepare.hpp>

#include <cstdint>

#include "base/ids.hpp"
#include "base/units.hpp"
#include "geo/point.hpp"
#include "store/sections.hpp"

/// The records of the fact sections: what the OSM file said, before any profile has judged it.
namespace osmroute {

enum class OsmNodeId : std::int64_t {};
enum class OsmWayId : std::int64_t {};
enum class OsmRelationId : std::int64_t {};

enum class JunctionId : std::uint32_t {};
enum class EdgeId : std::uint32_t {};
enum class WayId : std::uint32_t {};
enum class RestrictionId : std::uint32_t {};
/// Number 0 of each of these is the empty set.
enum class TagSetId : std::uint32_t {};
enum class NameSetId : std::uint32_t {};

/// Along the order in which a way is drawn, or against it.
enum class Direction : std::uint8_t { forward, backward };
inline constexpr std::array kDirections{Direction::forward, Direction::backward};

/// An edge and a direction.
enum class DirectedEdge : std::uint32_t {};

constexpr DirectedEdge directed(EdgeId edge, Direction direction) {
    return DirectedEdge{raw(edge) * 2 + raw(direction)};
}
constexpr EdgeId edge_of(DirectedEdge edge) { return EdgeId{raw(edge) / 2}; }
constexpr Direction direction_of(DirectedEdge edge) { return static_cast<Direction>(raw(edge) % 2); }
constexpr DirectedEdge reversed(DirectedEdge edge) { return DirectedEdge{raw(edge) ^ 1}; }

struct Junction {
    Point at;
    OsmNodeId osm_id;
};

/// The stretch of one way between two junctions.
struct Edge {
    /// Longer stretches are cut, so that finding a place on one takes bounded time.
    static constexpr std::size_t kMostPoints = 128;
    /// The bound of A* leaves this much room, so that rounding its positions lengthens only the shortest edges.
    /// Streets of equal length then stay equal, and routes over them tie.
    static constexpr double kLeastShareOfChord = 0.999;

    JunctionId from;
    JunctionId to;
    WayId way;
    /// At least 1, and never less than `kLeastShareOfChord` of the chord between its ends as `in_space` rounds them.
    Length length;
    /// Where the points between its ends are in the shapes section, and how many they are.
    std::uint64_t shape_offset : 56;
    std::uint64_t shape_size : 8;
};

struct Way {
    OsmWayId osm_id;
    TagSetId tags;    // Those that bear on routing. Many ways share a set, so a profile judges each set once.
    NameSetId names;  // Those that only describe the way.
};

/// A turn restriction. Its members are directed edges: any one of the first `from_count`, then all of the next
/// `via_count` in order, then any one of the last `to_count`.
struct Restriction {
    OsmRelationId osm_id;
    TagSetId tags;
    std::uint32_t first_member;
    std::uint32_t from_count;
    std::uint32_t via_count;
    std::uint32_t to_count;
    std::uint32_t unused = 0;
};

/// The side of the road that traffic keeps to.
enum class DrivingSide : std::uint8_t { right, left };

namespace section {

inline constexpr Section<ImportCounts> kImportCounts{"import_counts"};
inline constexpr Section<Extent> kExtent{"extent"};
inline constexpr Section<Junction> kJunctions{"junctions"};
inline constexpr Section<TagSetId> kJunctionTags{"junction_tags"};
inline constexpr Section<Edge> kEdges{"edges"};
inline constexpr Section<char> kShapes{"shapes"};
inline constexpr Section<Way> kWays{"ways"};
inline constexpr Section<Restriction> kRestrictions{"restrictions"};
inline constexpr Section<DirectedEdge> kRestrictionMembers{"restriction_members"};
inline constexpr Section<std::uint64_t> kTagOffsets{"tag_offsets"};
inline constexpr Section<char> kTagText{"tag_text"};
inline constexpr Section<std::uint64_t> kNameOffsets{"name_offsets"};
inline constexpr Section<char> kNameText{"name_text"};
inline constexpr Section<char> kProfileName{"profile_name"};
inline constexpr Section<char> kProfileText{"profile_text"};

}  // namespace section
}  // namespace osmroute
