#include "store/roads.hpp"

#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>

#include <bit>
#include <cstring>

namespace osmroute {
namespace {

void write_difference(std::int64_t difference, std::string& out) {
    protozero::add_varint_to_buffer(&out, protozero::encode_zigzag64(difference));
}

/// Nearly all have up to four bytes, in no order that the processor could foresee, so those are read with no branch
/// on their length.
inline std::int64_t read_difference(const char*& at, const char* end) {
    std::uint32_t word = UINT32_MAX;
    if (end - at >= 4) std::memcpy(&word, at, 4);
    const std::uint32_t last_bytes = ~word & 0x80808080;
    if (last_bytes == 0) return protozero::decode_zigzag64(protozero::decode_varint(&at, end));
    at += std::countr_zero(last_bytes) / 8 + 1;
    word &= last_bytes ^ (last_bytes - 1);
    return protozero::decode_zigzag32((word & 0x7F) | (word >> 1 & 0x7F << 7) | (word >> 2 & 0x7F << 14) |
                                      (word >> 3 & 0x7F << 21));
}

// Ids may be anywhere in 64 bits, so their differences wrap round.
std::uint64_t bits(auto id) { return static_cast<std::uint64_t>(id); }

}  // namespace

void encode_shape(std::span<const Point> points, std::span<const OsmNodeId> ids, std::string& shapes) {
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        write_difference(std::int64_t{points[i].lat} - points[i - 1].lat, shapes);
        write_difference(std::int64_t{points[i].lon} - points[i - 1].lon, shapes);
    }
    for (std::size_t i = 1; i + 1 < ids.size(); ++i) {
        write_difference(static_cast<std::int64_t>(bits(ids[i]) - bits(ids[i - 1])), shapes);
    }
}

Roads::Roads(const MapFile& file)
    : extent(file.value(section::kExtent)),
      junctions(file.array(section::kJunctions)),
      junction_tags(file.array(section::kJunctionTags)),
      edges(file.array(section::kEdges)),
      shapes(file.text(section::kShapes)),
      ways(file.array(section::kWays)),
      restrictions(file.array(section::kRestrictions)),
      restriction_members(file.array(section::kRestrictionMembers)),
      tag_sets(file.array(section::kTagOffsets), file.text(section::kTagText)),
      name_sets(file.array(section::kNameOffsets), file.text(section::kNameText)) {}

std::span<Point> Roads::points(EdgeId id, ShapeBuffer<Point>& buffer) const {
    const Edge& edge = edges[id];
    const char* at = shapes.data() + edge.shape_offset;
    const std::size_t inner = edge.shape_size;
    buffer[0] = junctions[edge.from].at;
    for (std::size_t i = 0; i < inner; ++i) {
        buffer[i + 1].lat = static_cast<std::int32_t>(buffer[i].lat + read_difference(at, shapes.end()));
        buffer[i + 1].lon = static_cast<std::int32_t>(buffer[i].lon + read_difference(at, shapes.end()));
    }
    buffer[inner + 1] = junctions[edge.to].at;
    return {buffer.data(), inner + 2};
}

std::span<OsmNodeId> Roads::node_ids(EdgeId id, ShapeBuffer<OsmNodeId>& buffer) const {
    const Edge& edge = edges[id];
    const char* at = shapes.data() + edge.shape_offset;
    const std::size_t inner = edge.shape_size;
    for (std::size_t i = 0; i < 2 * inner; ++i) read_difference(at, shapes.end());
    buffer[0] = junctions[edge.from].osm_id;
    for (std::size_t i = 0; i < inner; ++i) {
        buffer[i + 1] = static_cast<OsmNodeId>(bits(buffer[i]) + bits(read_difference(at, shapes.end())));
    }
    buffer[inner + 1] = junctions[edge.to].osm_id;
    return {buffer.data(), inner + 2};
}

Manoeuvre Roads::manoeuvre(RestrictionId id) const {
    const Restriction& restriction = restrictions[id];
    const auto members = restriction_members.subspan(restriction.first_member);
    return {members.first(restriction.from_count), members.subspan(restriction.from_count, restriction.via_count),
            members.subspan(restriction.from_count + restriction.via_count, restriction.to_count)};
}

}  // namespace osmroute
