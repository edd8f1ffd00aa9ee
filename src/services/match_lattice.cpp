#include "services/match_lattice.hpp"

#include <algorithm>
#include <cmath>

#include "base/interruption.hpp"

namespace osmroute {
namespace {

constexpr std::size_t kMostOutliersInARow = 3;
constexpr Surprise kOutlier = 10;
constexpr std::size_t kMostEdges = 48;
constexpr std::size_t kMostStates = 32;

/// Normal, but with a longer tail beyond three deviations, as reflections off buildings give.
Surprise misfit(double deviations) { return deviations < 3 ? deviations * deviations / 2 : 3 * deviations - 4.5; }

/// A detour of this length is e times less likely. Noise makes shortcuts look possible, and between distant points
/// people stray further from the best route, so both make a detour count for less.
double metres_per_surprise(const TraceQuality& quality) {
    return 22 + 1.2 * quality.error_metres + 0.07 * std::min(quality.step_metres, 1000.0);
}

std::optional<double> seconds_between(const Fix& from, const Fix& to) {
    return from.last_seconds && to.first_seconds ? std::optional(*to.first_seconds - *from.last_seconds) : std::nullopt;
}

}  // namespace

Lattice::Lattice(const Engine& engine, const MatchRequest& request, const TraceQuality& quality)
    : engine_(engine),
      graph_(engine.graph()),
      request_(request),
      pace_(pace_of(graph_.summary.travel)),
      metres_per_surprise_(metres_per_surprise(quality)),
      linker_(engine, metres_per_surprise_, metres_per_surprise_ / pace_.usual_speed) {}

std::vector<Drive> Lattice::drives_through(std::span<const Fix> fixes) {
    fixes_ = fixes;
    layers_.assign(fixes.size(), {});
    std::vector<Drive> drives;
    for (std::size_t first = 0; first < fixes.size();) {
        states_.clear();
        origins_.clear();
        find_ends(fixes[first]);
        for (Linker::End& end : ends_) end.surprise = end.misfit;
        layers_[first] = keep_likely_ends(first);
        std::size_t last = first;
        for (std::size_t fix = first + 1; !states_.empty() && fix < fixes.size(); ++fix) {
            if (fix - last > kMostOutliersInARow + 1) break;
            find_ends(fixes[fix]);
            link_from_earlier(fix, first);
            layers_[fix] = keep_likely_ends(fix);
            if (layers_[fix].first != layers_[fix].end) last = fix;
        }
        if (last > first) drives.push_back(trace_back(layers_[last].first));
        first = last + 1;
    }
    return drives;
}

void Lattice::find_ends(const Fix& fix) {
    constexpr double kRadiusInErrors = 4.5;
    constexpr double kLeastRadiusMetres = 30;
    Interruptible::check();
    PointRule rule = rule_for(request_.rules, (fix.first_point + fix.end_point) / 2);
    rule.radius_metres = std::min(rule.radius_metres.value_or(request_.options.max_snap_metres),
                                  std::max(kRadiusInErrors * fix.error_metres, kLeastRadiusMetres));
    ends_.clear();
    for (Snap& snap : engine_.snapper().several(fix.at.coordinate(), kMostEdges, rule)) {
        // The junction's other edges have snaps of their own.
        snap.junction = kNo<JunctionId>;
        for (const Place& place : states_.empty() ? departures(graph_, snap) : arrivals(graph_, snap, {}))
            ends_.push_back({place, misfit(snap.metres / fix.error_metres)});
    }
}

void Lattice::link_from_earlier(std::size_t fix, std::size_t first_fix) {
    starts_.clear();
    origins_.clear();
    if (ends_.empty()) return;
    for (std::size_t skipped = 0; skipped <= std::min(kMostOutliersInARow, fix - first_fix - 1); ++skipped) {
        const std::size_t earlier = fix - 1 - skipped;
        if (layers_[earlier].first == layers_[earlier].end) continue;
        if (skipped == 0) {
            link_from(earlier, fix, 0);
            continue;
        }
        // Points that agree with each other are not let off as one outlier, or a slow street could be passed over.
        const std::size_t outliers = fixes_[fix].first_point - fixes_[earlier].end_point;
        // A detour that there was time for is more likely than an outlier.
        const double straight = metres_between(fixes_[earlier].at, fixes_[fix].at);
        const double time_for = pace_.usual_speed * seconds_between(fixes_[earlier], fixes_[fix]).value_or(0);
        const Surprise extra =
            kOutlier * static_cast<double>(outliers) + std::max(straight, time_for) / metres_per_surprise_;
        const Surprise hoped = states_[layers_[earlier].first].surprise + extra + straight / metres_per_surprise_;
        if (hoped < std::ranges::min(ends_, {}, &Linker::End::surprise).surprise) link_from(earlier, fix, extra);
    }
}

void Lattice::link_from(std::size_t earlier, std::size_t fix, Surprise extra) {
    const Fix& from = fixes_[earlier];
    const Fix& to = fixes_[fix];
    const double straight = metres_between(from.at, to.at);
    const double slack = 4 * (from.point_error_metres + to.point_error_metres);
    if (from.first_seconds && to.last_seconds &&
        straight - slack > pace_.top_speed * (*to.last_seconds - *from.first_seconds + 1)) {
        return;
    }
    constexpr double kLongestWait = 300;
    constexpr double kRoundTheBlockMetres = 600;
    const double time_for = pace_.usual_speed * std::min(seconds_between(from, to).value_or(0), kLongestWait);
    const double most_metres = std::max(8 * straight, 3 * time_for) + slack + kRoundTheBlockMetres;
    const Surprise limit = states_[layers_[earlier].first].surprise + extra + most_metres / metres_per_surprise_ +
                           pace_.u_turn_surprise + kOutlier;

    // The ends number their starts within one call, so those of earlier calls are moved behind the new ones.
    const std::vector<Origin> earlier_origins = std::exchange(origins_, {});
    starts_.clear();
    add_starts(layers_[earlier], extra);
    for (Linker::End& end : ends_) end.start += static_cast<std::uint32_t>(starts_.size());
    origins_.insert(origins_.end(), earlier_origins.begin(), earlier_origins.end());
    link_on_same_edge(std::pow(from.error_metres, 2) + std::pow(to.error_metres, 2), limit);
    linker_.link(starts_, ends_, straight, limit);
}

void Lattice::add_starts(const Layer& layer, Surprise extra) {
    origins_.reserve(2 * (layer.end - layer.first));
    for (std::uint32_t i = layer.first; i < layer.end; ++i) {
        starts_.push_back({states_[i].place, states_[i].surprise + extra});
        origins_.push_back({i, states_[i].furthest, false});
    }
    for (std::uint32_t i = layer.first; i < layer.end; ++i) {
        const std::optional<Place> back = turned_back(states_[i]);
        if (!back) continue;
        starts_.push_back({*back, states_[i].surprise + extra + pace_.u_turn_surprise});
        origins_.push_back({i, back->along, true});
    }
}

std::optional<Place> Lattice::turned_back(const State& state) const {
    // A turn on the junction itself would be a way round its restrictions.
    constexpr Length kClearOfJunction{500};
    const DirectedEdge back = reversed(graph_.edges[state.place.vertex]);
    const Length left = graph_.length(state.place.vertex) - state.furthest;
    if (!graph_.is_open(back) || std::min(state.furthest, left) < kClearOfJunction) return std::nullopt;
    return Place{graph_.first_vertex[back], left};
}

void Lattice::link_on_same_edge(double variance, Surprise limit) {
    for (Linker::End& end : ends_) {
        for (std::uint32_t i = 0; i < starts_.size(); ++i) {
            if (starts_[i].place.vertex != end.place.vertex) continue;
            const double behind = std::max(origins_[i].furthest.value() - end.place.along.value(), 0.0);
            const Surprise surprise = starts_[i].surprise + end.misfit + behind * behind / (2 * variance) +
                                      linker_.surprise_along(end.place) - linker_.surprise_along(starts_[i].place);
            if (surprise < end.surprise && (behind == 0 || surprise < limit))
                end = {end.place, end.misfit, surprise, i, {}};
        }
    }
}

Lattice::Layer Lattice::keep_likely_ends(std::size_t fix) {
    std::erase_if(ends_, [](const Linker::End& end) { return end.surprise == kImpossible; });
    std::ranges::sort(ends_, {}, [](const Linker::End& end) { return std::pair(end.surprise, end.place.vertex); });
    const auto first = checked_id<std::uint32_t>(states_.size(), "states of a match");
    for (const Linker::End& end : std::span(ends_).first(std::min(ends_.size(), kMostStates))) {
        if (end.surprise > ends_.front().surprise + Linker::kBeam) break;
        const Origin origin = origins_.empty() ? Origin{kFirst, {}, false} : origins_[end.start];
        const Length furthest = end.link.kind == Link::Kind::same_edge ? origin.furthest : Length{};
        states_.push_back({end.place, std::max(furthest, end.place.along), end.surprise,
                           static_cast<std::uint32_t>(fix), origin.state, end.link, origin.turned_back});
    }
    return {first, static_cast<std::uint32_t>(states_.size())};
}

std::size_t Lattice::count_alternatives(const State& state) const {
    constexpr Surprise kNearlyAsLikely = 3;
    const auto way_of = [&](const State& one) {
        return graph_.network.edges[edge_of(graph_.edges[one.place.vertex])].way;
    };
    boost::container::small_vector<WayId, 16> ways{way_of(state)};
    for (std::uint32_t i = layers_[state.fix].first; i < layers_[state.fix].end; ++i) {
        if (states_[i].surprise > state.surprise + kNearlyAsLikely) break;
        if (std::ranges::find(ways, way_of(states_[i])) == ways.end()) ways.push_back(way_of(states_[i]));
    }
    return ways.size() - 1;
}

Drive Lattice::trace_back(std::uint32_t last_state) const {
    std::vector<const State*> chain;
    for (std::uint32_t i = last_state; i != kFirst; i = states_[i].previous) chain.push_back(&states_[i]);
    std::ranges::reverse(chain);
    const auto whole = [&](VertexId vertex) { return Drive::Run{vertex, {}, graph_.length(vertex)}; };
    Drive drive{{whole(chain.front()->place.vertex)}, {}};
    for (const State* state : chain) {
        if (state->previous != kFirst) {
            const State& before = states_[state->previous];
            const Place from = state->turned_back ? turned_back(before).value_or(before.place) : before.place;
            if (state->turned_back) {
                drive.runs.back().to = before.furthest;
                drive.runs.push_back({from.vertex, from.along, graph_.length(from.vertex), true});
            }
            for (const VertexId vertex : linker_.vertices_of(state->link, from, state->place))
                drive.runs.push_back(whole(vertex));
        }
        drive.visits.push_back(
            {&fixes_[state->fix], drive.runs.size() - 1, state->place.along, count_alternatives(*state)});
    }
    return drive;
}

}  // namespace osmroute
