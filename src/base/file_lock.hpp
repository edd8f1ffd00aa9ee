#pragma once

#include <filesystem>

#include "base/file_stamp.hpp"

namespace osmroute {

/// The turn to replace a file, which one writer has at a time. Readers take no part. The lock is on the file itself,
/// so a killed process leaves nothing behind.
class FileLock {
  public:
    /// Waits for its turn. It holds nothing if the file is absent or its file system has no locks.
    explicit FileLock(const std::filesystem::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// Throws unless `path` is the locked file as it was then: `mv` and `cp` do not wait for their turn.
    void check_unchanged(const std::filesystem::path& path) const;

  private:
    File file_;
    FileStamp stamp_;
};

}  // namespace osmroute
