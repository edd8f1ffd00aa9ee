#pragma once

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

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

/// Takes items from `produce` until it gives nothing, turns each into a result with `work` on up to that many threads,
/// and hands the results to `consume` in order. Only a few are under way at a time.
template <class Item>
void stream_in_order(unsigned threads, const auto& produce, const auto& work, const auto& consume) {
    // The pipeline passes only pointers, as it would leak the values that are under way when a stage throws.
    struct Job {
        std::optional<Item> item;
        std::optional<decltype(work(std::declval<Item&>()))> result;
    };
    with_threads(threads, [&] {
        std::vector<Job> ring(3 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
        std::size_t taken = 0;
        const auto take = [&](tbb::flow_control& flow) {
            Job* const job = &ring[taken++ % ring.size()];
            job->item = produce();
            if (!job->item) flow.stop();
            return job;
        };
        const auto turn = [&](Job* job) {
            job->result = work(*job->item);
            job->item.reset();
            return job;
        };
        const auto hand_over = [&](Job* job) { consume(*std::exchange(job->result, std::nullopt)); };
        tbb::parallel_pipeline(ring.size(),
                               tbb::make_filter<void, Job*>(tbb::filter_mode::serial_in_order, take) &
                                   tbb::make_filter<Job*, Job*>(tbb::filter_mode::parallel, turn) &
                                   tbb::make_filter<Job*, void>(tbb::filter_mode::serial_in_order, hand_over));
    });
}

}  // namespace osmroute
