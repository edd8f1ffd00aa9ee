#include "import/compression_bomb.hpp"

#include <protozero/pbf_reader.hpp>

#include <algorithm>

namespace osmroute {
namespace {

/// Removes up to that many bytes from the front.
std::string_view take(std::string_view& bytes, std::size_t count) {
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(taken.size());
    return taken;
}

std::uint32_t largest_in_field(std::string_view message, protozero::pbf_tag_type field) {
    std::uint32_t largest = 0;
    for (protozero::pbf_reader reader(message.data(), message.size());
         reader.next(field, protozero::pbf_wire_type::varint);) {
        largest = std::max(largest, reader.get_uint32());
    }
    return largest;
}

}  // namespace

// A block is the size of its header in four bytes, the header, and a blob.
bool is_compression_bomb(std::string_view pbf) {
    constexpr protozero::pbf_tag_type kBlobSizeInHeader = 3;
    constexpr protozero::pbf_tag_type kUnpackedSizeInBlob = 2;
    std::uint64_t unpacked = 0;
    for (std::string_view rest = pbf; !rest.empty();) {
        std::uint32_t header_size = 0;
        for (const char byte : take(rest, 4)) header_size = header_size << 8 | static_cast<unsigned char>(byte);
        // libosmium takes this as the end of the file.
        if (header_size == 0) break;
        const std::uint32_t blob_size = largest_in_field(take(rest, header_size), kBlobSizeInHeader);
        unpacked += largest_in_field(take(rest, blob_size), kUnpackedSizeInBlob);
        if (is_compression_bomb(pbf.size() - rest.size(), unpacked)) return true;
    }
    return false;
}

}  // namespace osmroute
