#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace osmroute {

/// Throws `Error` for the system call that just failed, as "cannot `action` `path`: reason".
[[noreturn]] void throw_system_error(std::string_view action, const std::filesystem::path& path);

/// An open file descriptor.
class File {
  public:
    explicit File(int descriptor = -1) : descriptor_(descriptor) {}
    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~File();

    static File open_to_read(const std::filesystem::path& path);

    /// Reads what is there, up to the size of `buffer`. Returns 0 at the end.
    [[nodiscard]] std::size_t read(std::span<char> buffer, const std::filesystem::path& path) const;

    [[nodiscard]] int descriptor() const { return descriptor_; }

  private:
    int descriptor_;
};

/// A whole file, mapped read-only. It stays valid when the file is closed or replaced.
class MappedFile {
  public:
    MappedFile(const File& file, const std::filesystem::path& path);
    explicit MappedFile(const std::filesystem::path& path) : MappedFile(File::open_to_read(path), path) {}
    MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
    MappedFile& operator=(MappedFile&&) = delete;
    ~MappedFile();

    /// The file's bytes in memory of their own, which nothing that is done to the file can change.
    static MappedFile copy_of(const std::filesystem::path& path);

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

    /// Maps every page in one call, which is quicker than a fault for each when all will be read.
    void prefault() const;

  private:
    MappedFile() = default;

    std::span<const std::byte> bytes_;
};

/// The first `limit` bytes of a file, or all of a shorter one.
std::string read_start(const std::filesystem::path& path, std::size_t limit);

}  // namespace osmroute
