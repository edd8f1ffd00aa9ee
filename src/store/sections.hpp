#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace osmroute {

static_assert(std::endian::native == std::endian::little, "maps are little-endian and used in place");

/// A profile's place in its map.
enum class ProfileId : std::uint32_t {};

inline constexpr ProfileId kSharedByAll{0xFFFFFFFF};

/// Names an array of `T` in the map file. Arrays that each profile has are told apart by `of`.
template <class T>
struct Section {
    std::string_view name;
    ProfileId profile = kSharedByAll;

    [[nodiscard]] constexpr Section of(ProfileId owner) const { return {name, owner}; }
};

/// The layout of the file around the arrays: a header, the sections, then the table of sections.
namespace layout {

inline constexpr std::string_view kMagic = "OSMROADS";
inline constexpr std::uint32_t kFormat = 1;
inline constexpr std::size_t kAlignment = 64;

struct Header {
    std::array<char, 8> magic{};
    std::uint32_t format = 0;
    std::uint32_t section_count = 0;
    std::uint64_t file_size = 0;
    std::uint64_t table_checksum = 0;
    std::array<std::uint64_t, 3> unused{};
    std::uint64_t checksum = 0;  // Of the fields above.
};

struct Entry {
    std::array<char, 32> name{};
    ProfileId profile{};
    std::uint32_t element_size = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;      // In bytes, without the zeros that pad it to the alignment.
    std::uint64_t checksum = 0;  // Without them too.

    [[nodiscard]] std::string_view label() const {
        const std::string_view padded(name.data(), name.size());
        return padded.substr(0, padded.find('\0'));
    }
};

static_assert(sizeof(Header) == kAlignment && sizeof(Entry) == kAlignment);

constexpr std::size_t padding_after(std::size_t size) { return (kAlignment - size % kAlignment) % kAlignment; }

std::uint64_t checksum(std::span<const std::byte> bytes);
std::uint64_t checksum(const Header& header);

}  // namespace layout
}  // namespace osmroute
