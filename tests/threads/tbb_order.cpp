// The system's oneTBB is not built with ThreadSanitizer, which therefore misses the order that it keeps. To suppress
// the false reports would hide every race in a parallel loop too. So these functions stand in front of oneTBB's own,
// and keep its two promises again where the sanitizer sees them: a task starts after it is spawned, and a wait ends
// after its tasks. Tasks that run side by side stay unordered, and are checked. A pipeline's stages are not covered.

#include <dlfcn.h>
#include <tbb/task_group.h>

#include <atomic>
#include <new>

namespace tbb::detail::r1 {
namespace {

template <class Function>
Function* original(const char* symbol) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, symbol));
}

class HandedOver final : public d1::task {
  public:
    explicit HandedOver(d1::task& inner) { inner_.store(&inner, std::memory_order_release); }

    d1::task* execute(d1::execution_data& data) override { return go_on(inner()->execute(data)); }
    d1::task* cancel(d1::execution_data& data) override { return go_on(inner()->cancel(data)); }

  private:
    [[nodiscard]] d1::task* inner() const { return inner_.load(std::memory_order_acquire); }

    d1::task* go_on(d1::task* next) {
        inner_.store(next, std::memory_order_release);
        if (next != nullptr) return this;
        delete this;
        return nullptr;
    }

    std::atomic<d1::task*> inner_;
};

/// Reads the count of tasks as oneTBB did when the wait ended, by an exception too.
struct EndOfWait {
    const d1::wait_context& tasks;

    ~EndOfWait() { static_cast<void>(tasks.continue_execution()); }
};

constexpr std::align_val_t kAlignment{max_nfs_size};
d1::small_object_pool no_pool;

}  // namespace

void spawn(d1::task& t, d1::task_group_context& ctx) {
    static auto* const next = original<void(d1::task&, d1::task_group_context&)>(
        "_ZN3tbb6detail2r15spawnERNS0_2d14taskERNS2_18task_group_contextE");
    next(*new HandedOver(t), ctx);
}

void execute_and_wait(d1::task& t, d1::task_group_context& t_ctx, d1::wait_context& tasks,
                      d1::task_group_context& w_ctx) {
    static auto* const next = original<decltype(execute_and_wait)>(
        "_ZN3tbb6detail2r116execute_and_waitERNS0_2d14taskERNS2_18task_group_contextERNS2_12wait_contextES6_");
    const EndOfWait end{tasks};
    next(t, t_ctx, tasks, w_ctx);
}

// oneTBB's pool would pass a task's memory to another thread unseen.
void* allocate(d1::small_object_pool*& pool, std::size_t number_of_bytes) {
    pool = &no_pool;
    return ::operator new(number_of_bytes, kAlignment);
}

void* allocate(d1::small_object_pool*& pool, std::size_t number_of_bytes, const d1::execution_data& /*ed*/) {
    return allocate(pool, number_of_bytes);
}

void deallocate(d1::small_object_pool& /*pool*/, void* ptr, std::size_t /*number_of_bytes*/) {
    ::operator delete(ptr, kAlignment);
}

void deallocate(d1::small_object_pool& pool, void* ptr, std::size_t number_of_bytes, const d1::execution_data& /*ed*/) {
    deallocate(pool, ptr, number_of_bytes);
}

}  // namespace tbb::detail::r1
