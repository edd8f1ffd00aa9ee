#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "store/sections.hpp"

namespace osmroute {

/// The sections of a map, used in place.
class MapFile {
  public:
    /// Up to this size the checksums take a few milliseconds, so every open can afford them.
    static constexpr std::size_t kAlwaysVerifiedBytes = std::size_t{64} << 20;

    /// A copy in memory survives the file being overwritten.
    enum class Loading { in_place, copied };

    /// Checks the header, the table and the length, and the checksums of a small map. Throws `Error`.
    static MapFile open(const std::filesystem::path& path, Loading loading = Loading::in_place);

    MapFile(MappedFile file, std::vector<layout::Entry> table, std::filesystem::path path)
        : file_(std::move(file)), table_(std::move(table)), path_(std::move(path)) {}

    /// Reads the whole file, unless opening it has done so.
    void verify_checksums() const;

    template <class T>
    [[nodiscard]] bool has(Section<T> section) const {
        return find(section.name, section.profile) != nullptr;
    }

    template <class T>
    [[nodiscard]] std::span<const T> array(Section<T> section) const {
        const std::span<const std::byte> found = bytes(section.name, section.profile, sizeof(T));
        return {reinterpret_cast<const T*>(found.data()), found.size() / sizeof(T)};
    }

    /// A section of exactly one element.
    template <class T>
    [[nodiscard]] const T& value(Section<T> section) const {
        const std::span<const T> found = array(section);
        if (found.size() != 1) refuse_as_damaged("a section has the wrong size");
        return found.front();
    }

    [[nodiscard]] std::string_view text(Section<char> section) const {
        const std::span<const char> found = array(section);
        return {found.data(), found.size()};
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::size_t size() const { return file_.bytes().size(); }
    [[nodiscard]] std::span<const layout::Entry> table() const { return table_; }

    [[nodiscard]] std::span<const std::byte> bytes_of(const layout::Entry& entry) const {
        return file_.bytes().subspan(entry.offset, entry.size);
    }

    [[noreturn]] void refuse_as_damaged(std::string_view cause) const;

  private:
    [[nodiscard]] const layout::Entry* find(std::string_view name, ProfileId profile) const;
    [[nodiscard]] std::span<const std::byte> bytes(std::string_view name, ProfileId profile,
                                                   std::size_t element_size) const;
    void read_table();

    MappedFile file_;
    std::vector<layout::Entry> table_;
    std::filesystem::path path_;
    bool is_verified_ = false;
};

}  // namespace osmroute
