#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace osmroute::detail {

/// An array of zeros that costs nothing until it is touched, so a short search of a huge graph pays only for what it
/// visits. A large one asks for huge pages, without which a long search waits on address translation.
template <class T>
class ZeroedArray {
    static_assert(std::is_trivially_copyable_v<T>);

  public:
    explicit ZeroedArray(std::size_t count) {
        constexpr std::size_t kCacheLine = 64;
        constexpr std::size_t kHugePage = std::size_t{2} << 20;
        const std::size_t alignment = count * sizeof(T) >= kHugePage / 2 ? kHugePage : kCacheLine;
        const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
        std::size_t space = bytes + alignment;
        memory_.reset(std::calloc(space, 1));
        void* start = memory_.get();
        if (start == nullptr) throw std::bad_alloc();
        items_ = static_cast<T*>(std::align(alignment, bytes, start, space));
#ifdef MADV_HUGEPAGE
        if (alignment == kHugePage) ::madvise(items_, bytes, MADV_HUGEPAGE);
#endif
    }

    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] T* data() { return items_; }

  private:
    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    std::unique_ptr<void, Free> memory_;
    T* items_ = nullptr;
};

}  // namespace osmroute::detail
