#include "index/index_search.hpp"

#include <boost/container/static_vector.hpp>
#include <osmroute/search/graph.hpp>

#include <algorithm>

namespace osmroute {
namespace {

/// As many pairs as keep their arcs in the nearest caches.
constexpr std::size_t kGroup = 8;

}  // namespace

void IndexSearch::for_each_meeting(const Seeds& sources, const Seeds& targets, Climb::Wants wants, const auto& met) {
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
            if (!std::exchange(is_swept, true)) up_.sweep(wants);
            down_.sweep(wants);
            count_settled(up_.visited() + down_.visited());
            if (const Weight weight = meet(up_, down_, shared, kernels_); weight != kNoSum) met(shared, weight);
        }
    }
}

std::optional<std::int64_t> IndexSearch::weigh(const Seeds& sources, const Seeds& targets) {
    std::optional<std::int64_t> best;
    for_each_meeting(sources, targets, Climb::Wants::weights, [&](std::size_t /*shared*/, Weight weight) {
        best = std::min(best.value_or(INT64_MAX), up_.base().weight + down_.base().weight + weight);
    });
    return best;
}

std::optional<Totals> IndexSearch::measure(const Seeds& sources, const Seeds& targets) {
    std::optional<Totals> best;
    for_each_meeting(sources, targets, Climb::Wants::ways, [&](std::size_t shared, Weight weight) {
        const Totals totals = totals_through(up_, down_, best_level(up_, down_, shared, weight));
        if (!best || totals < *best) best = totals;
    });
    return best;
}

void IndexSearch::measure_all(std::span<const SeedPair> pairs, std::span<std::optional<Totals>> totals) {
    for (std::size_t first = 0; first < pairs.size(); first += kGroup) {
        const std::size_t size = std::min(kGroup, pairs.size() - first);
        measure_group(pairs.subspan(first, size), totals.subspan(first, size));
    }
}

// Each stage asks for the memory that the next needs, which arrives while the other pairs have their turn.
void IndexSearch::measure_group(std::span<const SeedPair> pairs, std::span<std::optional<Totals>> totals) {
    boost::container::static_vector<VertexId, 2 * kGroup> vertices;
    boost::container::static_vector<std::size_t, kGroup> regular;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        totals[i].reset();
        if (pairs[i].sources.empty() || pairs[i].targets.empty()) continue;
        vertices.insert(vertices.end(), {pairs[i].sources.front().vertex, pairs[i].targets.front().vertex});
        regular.push_back(i);
    }
    Climb::prefetch_runs(index_, {vertices.data(), vertices.size()});
    if (group_.size() < pairs.size()) group_.resize(pairs.size(), {up_, down_});

    const auto keep_if = [&](const auto& goes_on) {
        regular.erase(std::remove_if(regular.begin(), regular.end(),
                                     [&](std::size_t i) { return !goes_on(i, group_[i][0], group_[i][1]); }),
                      regular.end());
    };
    keep_if([&](std::size_t i, Climb& up, Climb& down) {
        SeedPair left = pairs[i];
        up.start(left.sources);
        down.start(left.targets);
        const bool is_one_meeting = left.sources.empty() && left.targets.empty();
        if (!is_one_meeting) totals[i] = measure(pairs[i].sources, pairs[i].targets);
        return is_one_meeting;
    });
    queue_.clear();
    std::array<std::size_t, kGroup> levels{};
    keep_if([&](std::size_t i, Climb& up, Climb& down) {
        levels[i] = up.levels_shared_with(down);
        for (Climb* climb : {&up, &down}) {
            climb->sweep(Climb::Wants::ways);
            climb->prefetch_labels(levels[i]);
        }
        return levels[i] > 0;
    });
    keep_if([&](std::size_t i, Climb& up, Climb& down) {
        const Weight weight = meet(up, down, levels[i], kernels_);
        if (weight == kNoSum) return false;
        levels[i] = best_level(up, down, levels[i], weight);
        for (Climb* climb : {&up, &down}) climb->expect_totals_at(levels[i], queue_);
        return true;
    });
    queue_.work_out();
    for (const std::size_t i : regular) totals[i] = totals_through(group_[i][0], group_[i][1], levels[i]);
}

std::vector<VertexId> IndexSearch::find(const Seeds& sources, const Seeds& targets) {
    std::vector<VertexId> best;
    const auto totals = [&](const std::vector<VertexId>& path) {
        return totals_of_path(index_.graph, index_.metric, sources, path, targets);
    };
    for_each_meeting(sources, targets, Climb::Wants::ways, [&](std::size_t shared, Weight weight) {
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
    for_each_meeting({{source}}, {{target}}, Climb::Wants::weights, [&](std::size_t shared, Weight best) {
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
