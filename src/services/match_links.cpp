#include "services/match_links.hpp"

#include <algorithm>
#include <cmath>

namespace osmroute {
namespace {

constexpr Surprise kRestrictedRoad = 5;

Surprise least_surprise(const auto& items) {
    Surprise least = kImpossible;
    for (const auto& item : items) least = std::min(least, item.surprise);
    return least;
}

}  // namespace

Linker::Linker(const Engine& engine, double metres_per_surprise, double seconds_per_surprise)
    : graph_(engine.graph()),
      metric_(engine.metric()),
      weight_per_surprise_(100 * (metric_ == Metric::fastest ? seconds_per_surprise : metres_per_surprise)),
      access_penalty_(access_penalty(metric_)),
      forgiven_(access_penalty_ - std::llround(kRestrictedRoad * weight_per_surprise_)),
      frontier_(engine.profile().borrow_frontier()) {
    if (engine.index() != nullptr) index_ = engine.borrow_finder();
    frontier_->set_up(graph_, metric_, false);
    frontier_->graph.forgiven = forgiven_;
}

void Linker::link(std::span<const Start> starts, std::span<End> ends, double straight_metres, Surprise limit) {
    constexpr double kWorthTheIndexMetres = 1000;
    if (index_ && straight_metres > kWorthTheIndexMetres) return link_by_index(starts, ends, straight_metres, limit);
    link_by_search(starts, ends, limit);
}

void Linker::link_by_index(std::span<const Start> starts, std::span<End> ends, double straight_metres, Surprise limit) {
    const double top_speed = metric_ == Metric::fastest ? graph_.summary.top_speed : 1;
    const Surprise at_least = 50 * straight_metres / top_speed / weight_per_surprise_;
    Surprise best = least_surprise(ends);
    for (End& end : ends) {
        const Places to{end.place};
        const Seeds targets = target_seeds(graph_, metric_, to);
        for (std::uint32_t i = 0; i < starts.size(); ++i) {
            const Surprise known = starts[i].surprise + end.misfit;
            if (known + at_least >= std::min({end.surprise, best + kBeam, limit})) continue;
            const std::optional<std::int64_t> weight =
                (*index_)->weigh(source_seeds(graph_, metric_, {starts[i].place}, to), targets);
            if (!weight) continue;
            const std::int64_t paid = *weight - *weight / access_penalty_ * forgiven_;
            const Surprise surprise = known + static_cast<double>(paid) / weight_per_surprise_;
            if (surprise >= std::min(end.surprise, limit)) continue;
            end = {end.place, end.misfit, surprise, i, {Link::Kind::by_index}};
            best = std::min(best, surprise);
        }
    }
}

void Linker::link_by_search(std::span<const Start> starts, std::span<End> ends, Surprise limit) {
    const Surprise base = least_surprise(starts);
    const auto as_weight = [&](Surprise surprise) {
        return static_cast<std::int64_t>(std::max(surprise - base, -1.0) * weight_per_surprise_);
    };
    frontier_->graph.goes_on = true;
    seeds_.clear();
    seed_starts_.clear();
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        const VertexId vertex = starts[i].place.vertex;
        const std::int64_t spent = as_weight(starts[i].surprise) - weight_along(starts[i].place);
        frontier_->graph.successors(vertex, [&](VertexId after, std::int64_t cost) {
            seeds_.push_back({after, spent + cost});
            seed_starts_.push_back(i);
        });
    }
    to_come_.clear();
    for (const End& end : ends) to_come_.push_back(surprise_along(end.place) + end.misfit);

    // The search goes on for as long as some end could still gain by it.
    const auto last_useful_weight = [&] {
        const Surprise worst = std::min(limit, least_surprise(ends) + kBeam);
        Surprise last = -kImpossible;
        for (std::size_t i = 0; i < ends.size(); ++i)
            last = std::max(last, std::min(worst, ends[i].surprise) - to_come_[i]);
        return as_weight(last);
    };
    std::int64_t horizon = last_useful_weight();
    std::uint64_t end_bits = 0;
    for (const End& end : ends) end_bits |= std::uint64_t{1} << raw(end.place.vertex) % 64;
    settled_.clear();
    frontier_->dijkstra.explore(seeds_, horizon, [&](const RoadEvent& event) {
        if (event.kind != RoadEvent::Kind::settled) return;
        frontier_->graph.goes_on = event.cost < horizon;
        if (event.cost >= horizon) return;
        settled_.push_back({event.vertex, event.predecessor.value_or(event.vertex)});
        if ((end_bits >> raw(event.vertex) % 64 & 1) == 0) return;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            if (ends[i].place.vertex != event.vertex) continue;
            const Surprise surprise = base + static_cast<double>(event.cost) / weight_per_surprise_ + to_come_[i];
            if (surprise >= std::min(ends[i].surprise, limit)) continue;
            ends[i].surprise = surprise;
            list_way_to_last_settled(ends[i]);
            horizon = last_useful_weight();
        }
    });
}

void Linker::list_way_to_last_settled(End& end) {
    end.link = {Link::Kind::listed, static_cast<std::uint32_t>(listed_.size())};
    for (auto step = settled_.rbegin();;
         step = std::ranges::find(step, settled_.rend(), step->parent, &Settled::vertex)) {
        listed_.push_back(step->vertex);
        if (step->parent == step->vertex) break;
    }
    end.link.end = checked_id<std::uint32_t>(listed_.size(), "steps of a match");
    const std::int64_t cost = frontier_->dijkstra.cost_to(listed_.back());
    const auto seed =
        std::ranges::find_if(seeds_, [&](const auto& one) { return one.vertex == listed_.back() && one.cost == cost; });
    end.start = seed_starts_[static_cast<std::size_t>(seed - seeds_.begin())];
}

std::vector<VertexId> Linker::vertices_of(const Link& link, const Place& from, const Place& to) const {
    if (link.kind != Link::Kind::by_index) return {listed_.rend() - link.end, listed_.rend() - link.first};
    const Seeds sources = source_seeds(graph_, metric_, {from}, {to});
    std::vector<VertexId> path = (*index_)->find(sources, target_seeds(graph_, metric_, {to}));
    if (!sources.front().is_successor) path.erase(path.begin());
    return path;
}

}  // namespace osmroute
