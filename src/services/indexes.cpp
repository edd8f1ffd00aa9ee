#include "services/indexes.hpp"

#include <osmroute/error.hpp>
#include <tbb/task_arena.h>

#include <algorithm>

#include "index/build_index.hpp"
#include "index/order.hpp"

namespace osmroute {
namespace {

/// Building takes about as long as this many searches by A*.
constexpr std::size_t kPairsWorthAnIndex = 200;
/// Beyond this it takes minutes and gigabytes, which no request should cause unasked.
constexpr std::size_t kMostVertices = 20'000'000;
constexpr std::size_t kMostKept = 3;
constexpr std::size_t kMostEntries = 32;

}  // namespace

Indexes::Indexes(const MapFile& map, const TurnGraph& graph) : graph_(graph) {
    if (map.has(section::kIndexSummary.of(graph.profile))) stored_ = std::make_shared<ReadyIndex>(map, graph);
}

Indexes::Entry& Indexes::entry_for(const IndexKey& key) const {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    found == entries_.end() ? entries_.push_front({key}) : entries_.splice(entries_.begin(), entries_, found);
    if (entries_.size() > kMostEntries) entries_.pop_back();
    return entries_.front();
}

void Indexes::note_work(const IndexKey& key, std::uint64_t settled) const {
    // One who prepared a map without an index does not want one for single routes.
    if (!stored_ || key == IndexKey{}) return;
    const std::scoped_lock lock(listing_);
    entry_for(key).settled += settled;
}

std::shared_ptr<const ReadyIndex> Indexes::find(const IndexKey& key, std::size_t pairs,
                                                const std::function<const Profile&()>& profile) const {
    if (stored_ && key == IndexKey{}) return stored_;
    const auto look_up = [&] {
        const std::scoped_lock lock(listing_);
        return entry_for(key);
    };
    const Entry before = look_up();
    const bool is_worth_it = pairs >= kPairsWorthAnIndex || before.settled > 2 * graph_.vertex_count() + 100'000;
    if (before.index || !is_worth_it || graph_.vertex_count() > kMostVertices) return before.index;
    std::unique_lock one_at_a_time(building_, std::try_to_lock);
    if (!one_at_a_time && pairs < kPairsWorthAnIndex) return nullptr;
    if (!one_at_a_time) one_at_a_time.lock();
    if (auto meanwhile = look_up().index) return meanwhile;

    std::shared_ptr<const ReadyIndex> built = build(key, profile());
    const std::scoped_lock lock(listing_);
    entry_for(key) = {.key = key, .index = built};
    std::size_t kept = 0;
    entries_.remove_if([&](const Entry& entry) { return entry.index && ++kept > kMostKept; });
    return built;
}

std::shared_ptr<const ReadyIndex> Indexes::build(const IndexKey& key, const Profile& profile) const {
    std::optional<Closures> closures;
    TurnGraph graph = graph_;
    if (key.rules) graph.closures = &closures.emplace(graph_, profile, *key.rules);
    MapWriter writer = MapWriter::in_memory();
    // While it waits for its own tasks, this thread must not take up another that needs the lock.
    try {
        tbb::this_task_arena::isolate([&] {
            const Contraction contraction(graph, stored_ ? order_of(stored_->index()) : order_edges(graph_));
            build_index(graph, contraction, {.metric = key.metric}, writer);
        });
    } catch (const Error& error) {
        if (error.code() != ErrorCode::bad_input) throw;
        return nullptr;  // The graph is beyond the limits of an index, so A* answers.
    }
    return std::make_shared<const ReadyIndex>(writer.written(), graph_, key.metric);
}

}  // namespace osmroute
