#include "store/map_writer.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cassert>

namespace osmroute {
namespace {

constexpr std::array<std::byte, layout::kAlignment> kZeros{};

}  // namespace

MapWriter::MapWriter(const std::filesystem::path& path) : file_(path) {
    if (path.extension() != ".roads" && std::filesystem::exists(path) &&
        !layout::kMagic.starts_with(read_start(path, layout::kMagic.size()))) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("{} exists and is not a map, so it is left alone; choose another name for the map",
                                path.string()));
    }
    file_.append(kZeros);
}

void MapWriter::add_bytes(std::string_view name, ProfileId profile, std::size_t element_size,
                          std::span<const std::byte> bytes) {
    layout::Entry entry{.profile = profile,
                        .element_size = static_cast<std::uint32_t>(element_size),
                        .offset = file_.size(),
                        .size = bytes.size(),
                        .checksum = layout::checksum(bytes)};
    assert(name.size() <= entry.name.size());
    name.copy(entry.name.data(), entry.name.size());
    table_.push_back(entry);
    file_.append(bytes);
    file_.append(std::span(kZeros).first(layout::padding_after(bytes.size())));
}

void MapWriter::commit() {
    write_table_and_header();
    file_.commit();
}

void MapWriter::commit(const FileLock& lock) {
    write_table_and_header();
    file_.commit(lock);
}

void MapWriter::write_table_and_header() {
    const std::span<const std::byte> table = std::as_bytes(std::span(table_));
    file_.append(table);
    layout::Header header{.format = layout::kFormat,
                          .section_count = static_cast<std::uint32_t>(table_.size()),
                          .file_size = file_.size(),
                          .table_checksum = layout::checksum(table)};
    std::ranges::copy(layout::kMagic, header.magic.begin());
    header.checksum = layout::checksum(header);
    file_.overwrite(0, std::as_bytes(std::span(&header, 1)));
}

}  // namespace osmroute
