#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <string>

#include "support/files.hpp"

namespace osmroute::test {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kIsSanitized = true;
#elif defined(__has_feature)
inline constexpr bool kIsSanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool kIsSanitized = false;
#endif

/// While it lives, the test may take only so much more memory and processor time. Programs that it starts inherit the
/// same totals.
class Caps {
  public:
    explicit Caps(rlim_t megabytes) {
        ::getrlimit(RLIMIT_DATA, &memory_);
        ::getrlimit(RLIMIT_CPU, &time_);
        rusage used{};
        ::getrusage(RUSAGE_SELF, &used);
        const rlim_t seconds =
            static_cast<rlim_t>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) + (kIsSanitized ? 100 : 10);
        const rlimit time{std::min(seconds, time_.rlim_cur), time_.rlim_max};
        ::setrlimit(RLIMIT_CPU, &time);

        const std::string status = read_file("/proc/self/status");
        const rlim_t kilobytes = std::stoull(status.substr(status.find("VmData:") + 7)) + (megabytes << 10);
        const rlimit memory{std::min(kilobytes << 10, memory_.rlim_cur), memory_.rlim_max};
        // Sanitizers reserve terabytes, and end a program whose memory runs out.
        if (!kIsSanitized) ::setrlimit(RLIMIT_DATA, &memory);
    }
    Caps(const Caps&) = delete;
    Caps& operator=(const Caps&) = delete;
    ~Caps() {
        ::setrlimit(RLIMIT_DATA, &memory_);
        ::setrlimit(RLIMIT_CPU, &time_);
    }

  private:
    rlimit memory_{};
    rlimit time_{};
};

}  // namespace osmroute::test
