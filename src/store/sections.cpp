#include "store/sections.hpp"

#include <xxhash.h>
#ifdef OSMROUTE_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

namespace osmroute::layout {

std::uint64_t checksum(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t checksum(const Header& header) {
    return checksum(std::as_bytes(std::span(&header, 1)).first(offsetof(Header, checksum)));
}

}  // namespace osmroute::layout
