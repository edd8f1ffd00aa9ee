#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <random>

namespace osmroute {
namespace {

std::filesystem::path folder_of(const std::filesystem::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
    struct stat old {};
    const bool replaces = ::stat(path_.c_str(), &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        throw Error(ErrorCode::io,
                    fmt::format("cannot write {}: it is a folder or a device; name a file", path_.string()));
    }
    // A link goes on pointing at the file, and a private file stays private.
    if (replaces && std::filesystem::is_symlink(path_)) path_ = std::filesystem::canonical(path_);
    const mode_t mode = replaces ? old.st_mode & 0777 : 0666;

    temporary_ = folder_of(path_) / fmt::format(".osmroute-{:08x}.tmp", std::random_device()());
    // A file without a name vanishes with a killed process. Network file systems have no such files.
    file_ = File(::open(folder_of(path_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
    if (file_.descriptor() >= 0) return;
    file_ = File(::open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
    if (file_.descriptor() < 0) throw_system_error("write", path_);
    has_name_ = true;
}

AtomicFile::AtomicFile() : path_("memory"), file_(::memfd_create("osmroute", MFD_CLOEXEC)) {
    if (file_.descriptor() < 0) throw_system_error("write to", path_);
}

AtomicFile::~AtomicFile() {
    if (has_name_) ::unlink(temporary_.c_str());
}

void AtomicFile::append(std::span<const std::byte> bytes) {
    overwrite(size_, bytes);
    // The disk starts now, beside the work still to be done, so that the sync in commit() has little to wait for.
    if (bytes.size() >= 1 << 20) {
        ::sync_file_range(file_.descriptor(), static_cast<off_t>(size_), 0, SYNC_FILE_RANGE_WRITE);
    }
    size_ += bytes.size();
}

void AtomicFile::overwrite(std::size_t offset, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(file_.descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) throw_system_error("write", path_);
        offset += static_cast<std::size_t>(written);
        bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
}

void AtomicFile::commit() {
    if (::fsync(file_.descriptor()) != 0) throw_system_error("write", path_);
    if (!has_name_) {
        const std::string self = fmt::format("/proc/self/fd/{}", file_.descriptor());
        if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
            throw_system_error("write", path_);
        }
        has_name_ = true;
    }
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) throw_system_error("write", path_);
    has_name_ = false;
    const File folder(::open(folder_of(path_).c_str(), O_RDONLY | O_CLOEXEC));
    ::fsync(folder.descriptor());
}

}  // namespace osmroute
