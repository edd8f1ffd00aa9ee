#pragma once

#include <rapidjson/allocators.h>

#include <new>

namespace osmroute {

/// RapidJSON's own returns null when memory runs out, and RapidJSON then writes there.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these.
struct JsonAllocator : rapidjson::CrtAllocator {
    void* Malloc(std::size_t size) { return checked(CrtAllocator::Malloc(size), size); }

    void* Realloc(void* old, std::size_t old_size, std::size_t size) {
        return checked(CrtAllocator::Realloc(old, old_size, size), size);
    }

  private:
    static void* checked(void* memory, std::size_t size) {
        if (memory == nullptr && size > 0) throw std::bad_alloc();
        return memory;
    }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace osmroute
