#include "store/map_file.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cstring>

namespace osmroute {
namespace {

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view reason) {
    throw Error(ErrorCode::bad_map, fmt::format("{} {}", path.string(), reason));
}

}  // namespace

MapFile MapFile::open(const std::filesystem::path& path, Loading loading) {
    std::error_code unreadable;
    const std::filesystem::file_type type = std::filesystem::status(path, unreadable).type();
    if (type == std::filesystem::file_type::not_found) {
        refuse(path, "does not exist; make a map with: osm-prep REGION.osm.pbf");
    }
    if (!unreadable && type != std::filesystem::file_type::regular) {
        refuse(path, "is not a file; name the .roads file that osm-prep wrote");
    }
    MapFile map(loading == Loading::copied ? MappedFile::copy_of(path) : MappedFile(path), {}, path);
    map.read_table();
    if (map.size() <= kAlwaysVerifiedBytes) {
        map.verify_checksums();
        map.is_verified_ = true;
    }
    return map;
}

void MapFile::read_table() {
    const std::span<const std::byte> all = file_.bytes();
    const std::string_view start(reinterpret_cast<const char*>(all.data()), all.size());
    if (!start.starts_with(layout::kMagic)) {
        refuse(path_,
               "is not a map, or its start is damaged; make a map from an OSM file with: osm-prep REGION.osm.pbf");
    }
    layout::Header header;
    if (all.size() < sizeof header) refuse_as_damaged("it is cut short");
    std::memcpy(&header, all.data(), sizeof header);
    if (header.checksum != layout::checksum(header)) refuse_as_damaged("its header fails its checksum");
    if (header.format > layout::kFormat) {
        refuse(path_, fmt::format("is a map of format {}, newer than the format {} that this program reads; upgrade "
                                  "osmroute, or make the map again with this osm-prep",
                                  header.format, layout::kFormat));
    }
    if (header.file_size != all.size()) {
        refuse_as_damaged(fmt::format("it has {} bytes and should have {}", all.size(), header.file_size));
    }
    const std::size_t table_size = header.section_count * sizeof(layout::Entry);
    if (table_size == 0 || table_size > all.size() - sizeof header ||
        layout::checksum(all.last(table_size)) != header.table_checksum) {
        refuse_as_damaged("its table of sections fails its checksum");
    }
    table_.resize(header.section_count);
    std::memcpy(table_.data(), all.last(table_size).data(), table_size);
    const std::size_t end = all.size() - table_size;
    for (const layout::Entry& entry : table_) {
        if (entry.offset % layout::kAlignment != 0 || entry.offset > end || entry.size > end - entry.offset) {
            refuse_as_damaged("a section lies outside the file");
        }
    }
}

void MapFile::verify_checksums() const {
    if (is_verified_) return;
    file_.prefault();
    for (const layout::Entry& entry : table_) {
        const auto padding = file_.bytes().subspan(entry.offset + entry.size, layout::padding_after(entry.size));
        if (layout::checksum(bytes_of(entry)) != entry.checksum ||
            std::ranges::any_of(padding, [](std::byte byte) { return byte != std::byte{}; })) {
            refuse_as_damaged(fmt::format("section '{}' fails its checksum", entry.label()));
        }
    }
}

const layout::Entry* MapFile::find(std::string_view name, ProfileId profile) const {
    const auto found = std::ranges::find_if(
        table_, [&](const layout::Entry& entry) { return entry.profile == profile && entry.label() == name; });
    return found == table_.end() ? nullptr : &*found;
}

std::span<const std::byte> MapFile::bytes(std::string_view name, ProfileId profile, std::size_t element_size) const {
    const layout::Entry* entry = find(name, profile);
    if (entry == nullptr || entry->element_size != element_size) {
        refuse_as_damaged(fmt::format("section '{}' is missing", name));
    }
    return bytes_of(*entry);
}

void MapFile::refuse_as_damaged(std::string_view cause) const {
    refuse(path_, fmt::format("is damaged: {}; copy it again, or make it again with osm-prep", cause));
}

}  // namespace osmroute
