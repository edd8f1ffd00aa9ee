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
        best = std::min(best.value_or(INT64_MAX), up_.base_weight() + down_.base_weight() + weight);
    });
    return best;
}

std::optional<Totals> IndexSearch::measure(const Seeds& sources, const Seeds& targets) {
    std::optional<Totals> best;
    for_each_meeting(sources, targets, [&](std::size_t shared, Weight weight) {
        const Totals totals = best_meeting(up_, down_, shared, weight).totals;
        if (!best || totals < *best) best = totals;
    });
    return best;
}

std::optional<SeedPath> IndexSearch::find(const Seeds& sources, const Seeds& targets) {
    std::optional<SeedPath> best;
    for_each_meeting(sources, targets, [&](std::size_t shared, Weight weight) {
        const Meeting meeting = best_meeting(up_, down_, shared, weight);
        if (best && best->totals <= meeting.totals) return;
        shortcuts_.clear();
        best = {meeting.totals, {up_.append_shortcuts(meeting.level, shortcuts_)}};
        const auto upward = std::ssize(shortcuts_);
        down_.append_shortcuts(meeting.level, shortcuts_);
        std::reverse(shortcuts_.begin() + upward, shortcuts_.end());
    });
    if (best) unpacker_.append(index_.graph, index_.splits, shortcuts_, best->vertices);
    return best;
}

}  // namespace osmroute
