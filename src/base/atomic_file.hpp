#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

#include "base/file.hpp"

namespace osmroute {

class FileLock;

/// A file that appears under its name whole or not at all. Until `commit`, whatever had that name is untouched.
class AtomicFile {
  public:
    explicit AtomicFile(std::filesystem::path path);
    /// One in memory, with no name to commit to.
    AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void append(std::span<const std::byte> bytes);
    void append(std::string_view text) { append(std::as_bytes(std::span(text))); }
    void overwrite(std::size_t offset, std::span<const std::byte> bytes);
    /// Waits for any writer that has the `FileLock` of the older file.
    void commit();
    /// For a file that was made from the older one under `lock`. Throws if that one has changed all the same.
    void commit(const FileLock& lock);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// What has been written so far.
    [[nodiscard]] MappedFile map() const { return {file_, path_}; }

  private:
    void sync() const;
    void put_in_place();

    std::filesystem::path path_;
    std::filesystem::path temporary_;
    bool has_name_ = false;
    File file_;
    std::size_t size_ = 0;
};

}  // namespace osmroute
