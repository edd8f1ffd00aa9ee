#include "index/index_search.hpp"

#include <osmroute/search/graph.hpp>

#include <algorithm>

namespace osmroute {

void IndexSearch::for_each_meeting(const Seeds& sources, const Seeds& targets, const auto& met) {
    if (targets.empty()) return;
    prefetch(&index_.of_vertex[targets.front().vertex]);
    for (Seeds sources_left = sources; !sources_left.empty();) {
        up_.start(sources_left);
        bool is_swept = false;
        for (Seeds targets_left = targets; !targets_left.empty();) {
            // Both start before either sweeps, so that their arcs load at the same time.
            down_.start(targets_left);
            const std::size_t shared = up_.levels_shared_with(down_);
            if (shared == 0) continue;
            if (!std::exchange(is_swept, true)) up_.sweep();
            down_.sweep();
            count_settled(up_.visited() + down_.visited());
            if (const Weight weight = meet(up_, down_, shared, kernels_); weight != kNoSum) met(shared, weight);
        }
    }
}

std::optional<std::int64_t> IndexSearch::weigh(const Seeds& sources, const Seeds& targets) {
    std::optional<std::int64_t> best;
    for_each_meeting(sources, targets, [&](std::size_t /*shared*/, Weight weight) {
        best = std::min(best.value_or(INT64_MAX), up_.base().weight + down_.base().weight + weight);
    });
    return best;
}

std::optional<Totals> IndexSearch::measure(const Seeds& sources, const Seeds& targets) {
    std::optional<Totals> best;
    for_each_meeting(sources, targets, [&](std::size_t shared, Weight weight) {
        const Totals totals = totals_through(up_, down_, best_level(up_, down_, shared, weight));
        if (!best || totals < *best) best = totals;
    });
    return best;
}

std::vector<VertexId> IndexSearch::find(const Seeds& sources, const Seeds& targets) {
    std::vector<VertexId> best;
    const auto totals = [&](const std::vector<VertexId>& path) {
        return totals_of_path(index_.graph, index_.metric, sources, path, targets);
    };
    for_each_meeting(sources, targets, [&](std::size_t shared, Weight weight) {
        const std::size_t level = best_level(up_, down_, shared, weight);
        shortcuts_.clear();
        const VertexId source = up_.append_shortcuts(level, shortcuts_);
        const auto upward = std::ssize(shortcuts_);
        down_.append_shortcuts(level, shortcuts_);
        std::reverse(shortcuts_.begin() + upward, shortcuts_.end());
        std::vector<VertexId> path = unpacker_.unpack(index_.graph, index_.splits, source, shortcuts_);
        if (best.empty() || totals(path) < totals(best)) best = std::move(path);
    });
    return best;
}

std::vector<IndexSearch::Detour> IndexSearch::detours(VertexId source, VertexId target, Weight most_extra) {
    std::vector<Detour> found;
    for_each_meeting({{source}}, {{target}}, [&](std::size_t shared, Weight best) {
        for (Climb* climb : {&up_, &down_}) climb->spread(std::min(shared, up_.hub_levels()), kNoSum, kernels_);
        const std::vector<VertexId> ancestors = up_.ancestors();
        for (std::size_t level = 0; level < shared; ++level) {
            const Weight up = up_.weight_at(level);
            const Weight down = down_.weight_at(level);
            if (std::max(up, down) < kUnreachable && up + down - best <= most_extra)
                found.push_back({ancestors[level], up + down - best});
        }
    });
    return found;
}

}  // namespace osmroute
