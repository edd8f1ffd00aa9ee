#pragma once

#include <filesystem>
#include <span>
#include <type_traits>
#include <vector>

#include "base/atomic_file.hpp"
#include "store/map_file.hpp"
#include "store/sections.hpp"

namespace osmroute {

/// Writes a map a section at a time. Each stage of preparation reads the stages before it through `written`, as a
/// query would, so it cannot depend on anything that the file does not hold.
class MapWriter {
  public:
    /// Refuses to replace a file that is not a map.
    explicit MapWriter(const std::filesystem::path& path);

    /// For sections that live only as long as the process. It is never committed.
    static MapWriter in_memory() { return {}; }

    template <class T>
    void add(Section<T> section, std::type_identity_t<std::span<const T>> elements) {
        static_assert(std::is_trivially_copyable_v<T>);
        add_bytes(section.name, section.profile, sizeof(T), std::as_bytes(elements));
    }

    template <class T>
    void add_value(Section<T> section, const std::type_identity_t<T>& value) {
        add(section, {&value, 1});
    }

    void copy(const MapFile& from, const layout::Entry& entry) {
        add_bytes(entry.label(), entry.profile, entry.element_size, from.bytes_of(entry));
    }

    [[nodiscard]] MapFile written() const { return {file_.map(), table_, file_.path()}; }

    /// Puts the map in place of any older one, as `AtomicFile::commit` does.
    void commit();
    void commit(const FileLock& lock);

  private:
    MapWriter() = default;
    void write_table_and_header();
    void add_bytes(std::string_view name, ProfileId profile, std::size_t element_size,
                   std::span<const std::byte> bytes);

    AtomicFile file_;
    std::vector<layout::Entry> table_;
};

}  // namespace osmroute
