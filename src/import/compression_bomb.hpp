#pragma once

#include <cstdint>
#include <string_view>

namespace osmroute {

/// Whether the start of a file unpacks to more than OSM data does, which is about 3 times its size as PBF and 15 times
/// as XML. A file that does could keep a machine busy for days, or fill its memory.
constexpr bool is_compression_bomb(std::uint64_t packed_bytes, std::uint64_t unpacked_bytes) {
    return unpacked_bytes > (16 << 20) + 200 * packed_bytes;
}

/// The same for a PBF file, from the sizes that its blocks declare. Throws if their headers are damaged.
bool is_compression_bomb(std::string_view pbf);

}  // namespace osmroute
