#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <random>
#include <tuple>
#include <vector>

#include "base/file_lock.hpp"

namespace osmroute {
namespace {

constexpr std::string_view kTemporaryStart = ".osmroute-";
constexpr std::string_view kTemporaryEnd = ".tmp";

std::filesystem::path folder_of(const std::filesystem::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

/// A writer locks its temporary file before the first byte, so one with bytes and no lock is a killed writer's.
void remove_abandoned_files(const std::filesystem::path& folder) {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
        const std::string name = entry->path().filename();
        if (!name.starts_with(kTemporaryStart) || !name.ends_with(kTemporaryEnd)) continue;
        const File file(::open(entry->path().c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
        if (FileStamp::of(file).size > 0 && ::flock(file.descriptor(), LOCK_SH | LOCK_NB) == 0) {
            ::unlink(entry->path().c_str());
        }
    }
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

    const std::filesystem::path folder = folder_of(path_);
    remove_abandoned_files(folder);
    temporary_ = folder / fmt::format("{}{:08x}{}", kTemporaryStart, std::random_device()(), kTemporaryEnd);
    // A file without a name vanishes with a killed process. Network file systems have no such files.
    file_ = File(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
    has_name_ = file_.descriptor() < 0;
    if (has_name_) file_ = File(::open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
    if (file_.descriptor() < 0) throw_system_error("write", path_);
    ::flock(file_.descriptor(), LOCK_EX);
    if (!replaces) return;
    // Whoever could read the older file, such as a server, can read this one, as far as we may arrange that.
    std::ignore = ::fchown(file_.descriptor(), old.st_uid, old.st_gid);
    ::fchmod(file_.descriptor(), mode);
}

AtomicFile::AtomicFile() : path_("memory"), file_(::memfd_create("osmroute", MFD_CLOEXEC)) {
    if (file_.descriptor() < 0) throw_system_error("write to", path_);
}

AtomicFile::~AtomicFile() {
    if (has_name_) ::unlink(temporary_.c_str());
}

void AtomicFile::append(std::span<const std::byte> bytes) {
    // Linux caches a huge page that one write fills as a huge page, which makes a map far quicker to open and search.
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    if (const std::size_t last_page = (size_ + bytes.size()) / kHugePage * kHugePage; last_page > size_) {
        static const std::vector<std::byte> zeros(kHugePage);
        overwrite(last_page, zeros);
    }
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
    sync();
    const FileLock lock(path_);
    put_in_place();
}

void AtomicFile::commit(const FileLock& lock) {
    sync();
    lock.check_unchanged(path_);
    put_in_place();
}

void AtomicFile::sync() const {
    if (::ftruncate(file_.descriptor(), static_cast<off_t>(size_)) != 0 || ::fsync(file_.descriptor()) != 0)
        throw_system_error("write", path_);
}

void AtomicFile::put_in_place() {
    if (!has_name_) {
        const std::string self = fmt::format("/proc/self/fd/{}", file_.descriptor());
        if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
            throw_system_error("write", path_);
        }
        has_name_ = true;
    }
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) throw_system_error("write", path_);
    has_name_ = false;
    ::flock(file_.descriptor(), LOCK_UN);
    const File folder(::open(folder_of(path_).c_str(), O_RDONLY | O_CLOEXEC));
    ::fsync(folder.descriptor());
}

}  // namespace osmroute
