#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <memory>
#include <span>

namespace osmroute {

/// Gives back the memory of a part of an array that will not be read again.
template <class T>
void discard(std::span<T> part) {
    static const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    void* start = part.data();
    std::size_t size = part.size_bytes();
    if (std::align(page, page, start, size) != nullptr) ::madvise(start, size / page * page, MADV_DONTNEED);
}

}  // namespace osmroute
