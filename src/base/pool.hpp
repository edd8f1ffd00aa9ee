#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace osmroute {

/// Lends out objects that are costly to make, such as a search's scratch, to one thread at a time.
template <class T>
class Pool {
  public:
    struct GiveBack {
        Pool* pool = nullptr;

        void operator()(T* object) const {
            const std::scoped_lock lock(pool->mutex_);
            pool->idle_.emplace_back(object);
        }
    };
    using Lease = std::unique_ptr<T, GiveBack>;

    /// `make` returns a `unique_ptr`, and is called only when no object is idle.
    Lease borrow(const auto& make) {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) {
            // Giving back must not need memory, as it happens in a destructor.
            idle_.reserve(++made_);
            lock.unlock();
            return Lease(make().release(), {this});
        }
        Lease lease(idle_.back().release(), {this});
        idle_.pop_back();
        return lease;
    }

  private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<T>> idle_;
    std::size_t made_ = 0;
};

}  // namespace osmroute
