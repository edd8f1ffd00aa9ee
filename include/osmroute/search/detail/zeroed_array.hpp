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
        void* start = nullptr;
#if defined(MAP_NORESERVE) && defined(MADV_HUGEPAGE)
        if (alignment == kHugePage) {
            // Linux would refuse calloc more than the machine has, though most is never touched.
            start = ::mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
            if (start == MAP_FAILED) throw std::bad_alloc();
            ::madvise(start, space, MADV_HUGEPAGE);
            memory_ = Memory(start, {[](void* memory, std::size_t size) { ::munmap(memory, size); }, space});
        }
#endif
        if (start == nullptr) {
            start = std::calloc(space, 1);
            if (start == nullptr) throw std::bad_alloc();
            memory_ = Memory(start, {[](void* memory, std::size_t /*size*/) { std::free(memory); }, space});
        }
        items_ = static_cast<T*>(std::align(alignment, bytes, start, space));
    }

    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] T* data() { return items_; }

  private:
    struct Free {
        void (*free)(void* memory, std::size_t size);
        std::size_t size;

        void operator()(void* memory) const { free(memory, size); }
    };
    using Memory = std::unique_ptr<void, Free>;

    Memory memory_;
    T* items_ = nullptr;
};

}  // namespace osmroute::detail
