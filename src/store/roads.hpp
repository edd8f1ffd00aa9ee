#pragma once

#include <osmroute/search/graph.hpp>

#include <array>
#include <span>
#include <string>

#include "base/ids.hpp"
#include "store/facts.hpp"
#include "store/map_file.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// One value for each point of an edge, ends included.
template <class T>
using ShapeBuffer = std::array<T, Edge::kMostPoints>;

/// Appends the inner points of an edge in the form that `Roads` reads: the differences of their positions, then of
/// their OSM ids, as zigzag varints. Both spans include the edge's ends.
void encode_shape(std::span<const Point> points, std::span<const OsmNodeId> ids, std::string& shapes);

template <class Id>
class TagSets {
  public:
    TagSets(std::span<const std::uint64_t> offsets, std::string_view text) : offsets_(offsets), text_(text) {}

    Tags operator[](Id id) const { return Tags(text_.substr(offsets_[id], offsets_[next(id)] - offsets_[id])); }
    [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }

  private:
    IdSpan<Id, std::uint64_t> offsets_;
    std::string_view text_;
};

/// The members of a restriction.
struct Manoeuvre {
    std::span<const DirectedEdge> from;
    std::span<const DirectedEdge> via;
    std::span<const DirectedEdge> to;
};

/// The facts of a map, which all its profiles share.
struct Roads {
    explicit Roads(const MapFile& file);

    [[nodiscard]] JunctionId tail(DirectedEdge edge) const {
        return direction_of(edge) == Direction::forward ? edges[edge_of(edge)].from : edges[edge_of(edge)].to;
    }
    [[nodiscard]] JunctionId head(DirectedEdge edge) const { return tail(reversed(edge)); }
    [[nodiscard]] const Way& way(EdgeId edge) const { return ways[edges[edge].way]; }
    [[nodiscard]] Tags tags(EdgeId edge) const { return tag_sets[way(edge).tags]; }
    [[nodiscard]] Tags names(EdgeId edge) const { return name_sets[way(edge).names]; }

    /// These fill the buffer in the drawn order of the way, ends included, and return the part that they filled.
    std::span<Point> points(EdgeId id, ShapeBuffer<Point>& buffer) const;
    std::span<OsmNodeId> node_ids(EdgeId id, ShapeBuffer<OsmNodeId>& buffer) const;

    void prefetch_points(EdgeId id) const {
        const Edge& edge = edges[id];
        prefetch(&junctions[edge.from]);
        prefetch(&junctions[edge.to]);
        prefetch(shapes.data() + edge.shape_offset);
    }

    [[nodiscard]] Manoeuvre manoeuvre(RestrictionId id) const;

    Extent extent;
    IdSpan<JunctionId, Junction> junctions;
    IdSpan<JunctionId, TagSetId> junction_tags;
    IdSpan<EdgeId, Edge> edges;
    std::string_view shapes;
    IdSpan<WayId, Way> ways;
    IdSpan<RestrictionId, Restriction> restrictions;
    std::span<const DirectedEdge> restriction_members;
    TagSets<TagSetId> tag_sets;
    TagSets<NameSetId> name_sets;
};

}  // namespace osmroute
