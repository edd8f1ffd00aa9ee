#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace osmroute::server {

/// A thread that does the work after each interval, until it is destroyed.
inline std::jthread repeat_every(std::chrono::milliseconds interval, auto work) {
    return std::jthread([interval, work](const std::stop_token& stop) mutable {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        while (!sleeper.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) work();
    });
}

}  // namespace osmroute::server
