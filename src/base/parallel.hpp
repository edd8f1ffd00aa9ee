#pragma once

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstddef>

namespace osmroute {

/// Runs `work` with at most that many threads for its parallel parts. Zero allows one for each core.
auto with_threads(unsigned threads, const auto& work) {
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    return tbb::task_arena(static_cast<int>(threads == 0 ? cores : std::min(threads, cores))).execute(work);
}

/// Calls `work(id)` for each id below `count`, on the threads of the current arena.
template <class Id = std::size_t>
void for_each_in_parallel(std::size_t count, const auto& work, std::size_t grain = 2048) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), [&](const auto& range) {
        for (std::size_t i = range.begin(); i != range.end(); ++i) work(static_cast<Id>(i));
    });
}

}  // namespace osmroute
