#pragma once

#include <atomic>
#include <stdexcept>
#include <utility>

namespace osmroute {

class Interrupted : public std::runtime_error {
  public:
    Interrupted() : std::runtime_error("the work is no longer wanted") {}
};

/// While it lasts, another thread can end this thread's work by raising the flag.
class Interruptible {
  public:
    explicit Interruptible(const std::atomic<bool>& flag) : outer_(std::exchange(flag_, &flag)) {}
    Interruptible(const Interruptible&) = delete;
    Interruptible& operator=(const Interruptible&) = delete;
    ~Interruptible() { flag_ = outer_; }

    /// Throws `Interrupted` if the flag is raised. Long loops call it between searches, where no scratch is half used.
    static void check() {
        if (flag_ != nullptr && flag_->load(std::memory_order_relaxed)) throw Interrupted();
    }

  private:
    static inline thread_local const std::atomic<bool>* flag_ = nullptr;
    const std::atomic<bool>* outer_;
};

}  // namespace osmroute
