#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>

#include "base/file.hpp"

namespace osmroute {

/// Which file, and when it was last written. All zero where there is none. A signal handler may take one.
struct FileStamp {
    static FileStamp of(const File& file) {
        struct stat status {};
        return ::fstat(file.descriptor(), &status) == 0 ? of(status) : FileStamp{};
    }

    static FileStamp of(const std::filesystem::path& path) {
        struct stat status {};
        return ::stat(path.c_str(), &status) == 0 ? of(status) : FileStamp{};
    }

    static FileStamp of(const struct stat& status) {
        return {status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    }

    [[nodiscard]] bool is_same_file(const FileStamp& other) const {
        return device == other.device && inode == other.inode;
    }

    bool operator==(const FileStamp&) const = default;

    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;
};

}  // namespace osmroute
