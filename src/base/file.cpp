#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace osmroute {
namespace {

std::size_t size_of(const File& file, const std::filesystem::path& path) {
    struct stat status {};
    if (::fstat(file.descriptor(), &status) != 0) throw_system_error("read", path);
    return static_cast<std::size_t>(status.st_size);
}

/// Returns how much it filled, which is less only if the file ends.
std::size_t read_into(std::span<char> buffer, const File& file, const std::filesystem::path& path) {
    std::size_t size = 0;
    while (size < buffer.size()) {
        const std::size_t count = file.read(buffer.subspan(size), path);
        if (count == 0) break;
        size += count;
    }
    return size;
}

}  // namespace

void throw_system_error(std::string_view action, const std::filesystem::path& path) {
    const int error = errno;
    const bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;
    throw Error(ErrorCode::io,
                fmt::format("cannot {} {}: {}{}", action, path.string(), std::generic_category().message(error),
                            is_full ? "; free some space on the disk, or write to another" : ""));
}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open_to_read(const std::filesystem::path& path) {
    File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.descriptor() < 0) throw_system_error("open", path);
    return file;
}

std::size_t File::read(std::span<char> buffer, const std::filesystem::path& path) const {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count < 0) throw_system_error("read", path);
    return static_cast<std::size_t>(count);
}

MappedFile::MappedFile(const File& file, const std::filesystem::path& path) {
    const std::size_t size = size_of(file, path);
    if (size == 0) return;
    const void* start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (start == MAP_FAILED) throw_system_error("read", path);
    bytes_ = {static_cast<const std::byte*>(start), size};
}

MappedFile MappedFile::copy_of(const std::filesystem::path& path) {
    const File file = File::open_to_read(path);
    const std::size_t size = size_of(file, path);
    MappedFile copy;
    if (size == 0) return copy;
    void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw_system_error("find memory for", path);
    copy.bytes_ = {static_cast<const std::byte*>(start), size};
    // Queries jump all over a map, so with small pages much of their time goes into translating addresses.
    ::madvise(start, size, MADV_HUGEPAGE);
    // From a disk, this loads it several times as fast as reading it would.
    MappedFile(file, path).prefault();
    read_into({static_cast<char*>(start), size}, file, path);
    return copy;
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) ::munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

void MappedFile::prefault() const {
    ::madvise(const_cast<std::byte*>(bytes_.data()), bytes_.size(), MADV_HUGEPAGE);
    ::madvise(const_cast<std::byte*>(bytes_.data()), bytes_.size(), MADV_POPULATE_READ);
}

std::string read_start(const std::filesystem::path& path, std::size_t limit) {
    const File file = File::open_to_read(path);
    std::string text;
    for (std::size_t size = 0; size == text.size() && size < limit;) {
        text.resize(std::min(limit, 2 * size + 8192));
        const std::size_t wanted = text.size();
        text.resize(size + read_into(std::span(text).subspan(size), file, path));
        size = wanted;
    }
    return text;
}

}  // namespace osmroute
