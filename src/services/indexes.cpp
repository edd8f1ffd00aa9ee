#include "services/indexes.hpp"

#include <osmroute/error.hpp>
#include <tbb/task_arena.h>

#include <algorithm>

#include "index/build_index.hpp"
#include "index/order.hpp"

namespace osmroute {

Indexes::Indexes(const MapFile& map, const TurnGraph& graph) : graph_(graph) {
    if (map.has(section::kIndexSummary.of(graph.profile))) stored_ = std::make_shared<ReadyIndex>(map, graph);
}

std::shared_ptr<const ReadyIndex> Indexes::find(const IndexKey& key) const {
    if (stored_ && key == IndexKey{}) return stored_;
    const std::scoped_lock lock(listing_);
    const auto found = std::ranges::find_if(built_, [&](const auto& entry) { return entry.first == key; });
    if (found == built_.end()) return nullptr;
    built_.splice(built_.begin(), built_, found);
    return found->second;
}

std::shared_ptr<const ReadyIndex> Indexes::find_or_build(const IndexKey& key) const {
    constexpr std::size_t kMostKept = 3;
    if (auto found = find(key)) return found;
    const std::scoped_lock one_at_a_time(building_);
    if (auto found = find(key)) return found;
    MapWriter writer = MapWriter::in_memory();
    // While it waits for its own tasks, this thread must not take up another that needs the lock.
    try {
        tbb::this_task_arena::isolate([&] {
            build_index(graph_, stored_ ? order_of(stored_->index()) : order_edges(graph_), {.metric = key.metric},
                        writer);
        });
    } catch (const Error& error) {
        if (error.code() != ErrorCode::bad_input) throw;
        return nullptr;  // The graph is beyond the limits of an index, so A* answers.
    }
    auto built = std::make_shared<const ReadyIndex>(writer.written(), graph_, key.metric);
    const std::scoped_lock lock(listing_);
    built_.emplace_front(key, built);
    if (built_.size() > kMostKept) built_.pop_back();
    return built;
}

}  // namespace osmroute
