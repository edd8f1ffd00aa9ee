#include "services/reach.hpp"

#include <algorithm>
#include <unordered_map>

#include "search/road_bound.hpp"

namespace osmroute {
namespace {

/// The direction in space, in whole numbers.
std::array<std::int64_t, 2> east_at(Point at) {
    const TangentPlane plane(in_space(at));
    return {std::lrint(plane.east[0] * 1e6), std::lrint(plane.east[1] * 1e6)};
}

Cover in_drawn_direction(const TurnGraph& graph, VertexId vertex, const Cover& cover) {
    if (direction_of(graph.edges[vertex]) == Direction::forward) return cover;
    const double length = graph.length(vertex).count;
    return {length - cover.to, length - cover.from, cover.value_at_to, cover.value_at_from};
}

}  // namespace

/// A search by weight, as routes are chosen, with the time or distance carried beside it.
class Reach::Explorer {
  public:
    Explorer(Reach& reach, const Engine& engine)
        : reach_(reach),
          engine_(engine),
          graph_(engine.graph()),
          request_(reach.request_),
          wave_(*reach.wave_),
          metric_(engine.metric()),
          ruled_{{graph_}, metric_, graph_.closures},
          east_(east_at(request_.snap.at)),
          places_(request_.is_backward ? arrivals(graph_, request_.snap) : departures(graph_, request_.snap)) {}

    void explore() {
        reach_.extent_.add(request_.snap.at);
        for (const Place& place : places_) start_from(place);
        // A band is about one short street wide. What a timed rule opens depends on the time, which must be final.
        const bool is_timed = graph_.closures != nullptr && graph_.closures->is_timed();
        wave_.reset(is_timed ? 0 : (metric_ == Metric::fastest ? 9 : 12));
        for (const Seed& seed : seeds_) {
            wave_.offer(seed.vertex, seed.totals.weight,
                        clamped(value_of(seed.totals) - (request_.is_backward ? reach_.whole_of(seed.vertex) : 0)));
        }
        request_.is_backward ? run<true>() : run<false>();
        find_extent();
    }

  private:
    struct Extreme {
        std::int64_t value = INT64_MAX;
        VertexId vertex = kNo<VertexId>;
    };

    [[nodiscard]] std::int64_t value_of(const Totals& totals) const {
        return request_.by_length ? totals.length.count : totals.duration.count;
    }

    /// The search starts from the neighbours, so that a loop can still reach the rest of the point's own edge.
    void start_from(const Place& place) {
        const Totals before = graph_.totals_along(place.vertex, place.along, metric_);
        const Length length = graph_.length(place.vertex);
        const auto rest = static_cast<double>(value_of(graph_.totals_along(place.vertex, length, metric_) - before));
        const auto along = static_cast<double>(place.along.count);
        const Cover cover = request_.is_backward ? Cover{0, along, static_cast<double>(value_of(before)), 0}
                                                 : Cover{along, static_cast<double>(length.count), 0, rest};
        const EdgeId edge = edge_of(graph_.edges[place.vertex]);
        add_to_extent(edge, reach_.first_covers_
                                .emplace_back(edge, reach_.short_of_closed_areas(
                                                        edge, in_drawn_direction(graph_, place.vertex, cover)))
                                .second);
        if (!request_.is_backward)
            return append_successors(graph_, metric_, place, source_seed(graph_, metric_, place, 0), seeds_);
        ruled_.predecessors(place.vertex, [&](VertexId tail, std::int64_t /*weight*/) {
            seeds_.push_back({tail, before + graph_.totals_between(tail, place.vertex, metric_)});
        });
    }

    static std::uint32_t clamped(std::int64_t value) {
        return static_cast<std::uint32_t>(std::min<std::int64_t>(value, kBeyond));
    }

    template <bool IsBackward>
    [[gnu::flatten]] void run() {
        const auto visit = [&](VertexId vertex, std::int64_t weight, std::uint32_t near) {
            if (near > request_.limit) return;
            if (graph_.closures != nullptr && is_never_open(vertex)) return wave_.drop_value(vertex);
            if (weight >= penalty_ && is_needless_crossing(vertex, weight)) return wave_.drop_value(vertex);
            const std::int64_t whole = reach_.whole_of(vertex);
            if (whole > request_.limit / 32) long_edges_.push_back(vertex);
            if (near + whole > request_.limit) return;
            note_position(vertex);
            const auto step_to = [&](VertexId other, std::int64_t step) {
                const std::int64_t turn =
                    IsBackward ? turn_value(other, vertex, step) : turn_value(vertex, other, step);
                const std::uint32_t value = clamped(near + whole + turn);
                if (weight + step >= penalty_) note_crossing(vertex, other, weight + step, step);
                wave_.offer(other, weight + step, value);
            };
            if (graph_.closures != nullptr) return step_under_rules(vertex, near, step_to);
            for (const Arc arc : IsBackward ? graph_.in(vertex) : graph_.out(vertex)) {
                if (arc.is_closed == 0)
                    step_to(arc.other_end, ruled_.cost(metric_, IsBackward ? arc.other_end : vertex, arc.weight));
            }
        };
        wave_.run(graph_, IsBackward ? SearchDirection::backward : SearchDirection::forward, visit, [] {});
    }

    // What is seldom needed stays out of that loop.
    [[gnu::noinline]] void step_under_rules(VertexId vertex, std::int64_t time, auto step_to) {
        ruled_.time_at_tail = time;
        request_.is_backward ? ruled_.predecessors(vertex, step_to) : ruled_.successors(vertex, step_to);
    }

    [[nodiscard, gnu::noinline]] bool is_never_open(VertexId vertex) const {
        return graph_.closures->is_never_open(graph_.edges[vertex]);
    }

    [[nodiscard]] std::int64_t turn_value(VertexId tail, VertexId head, std::int64_t step) const {
        if (request_.by_length) return 0;
        return graph_.turn_duration(
            tail, metric_ == Metric::fastest ? static_cast<Weight>(step) : graph_.arc_between(tail, head).weight);
    }

    /// Notes an offer that leaves a private road, or passes a gate.
    [[gnu::noinline]] void note_crossing(VertexId from, VertexId to, std::int64_t weight, std::int64_t step) {
        if (!wave_.would_improve(to, weight, 0)) return;
        const Access before = graph_.traverses[from].access();
        const Access here = graph_.traverses[to].access();
        if (here < before || (here == before && step >= penalty_)) crossings_[to] = weight;
    }

    /// The search stops at the limit, so a way through a private road can seem the best where a route would go round.
    [[gnu::noinline]] bool is_needless_crossing(VertexId vertex, std::int64_t weight) {
        const auto crossing = crossings_.find(vertex);
        if (crossing == crossings_.end() || crossing->second != weight) return false;
        if (!finder_) finder_.emplace(engine_.borrow_finder());
        const Seeds there{{vertex}};
        return (request_.is_backward ? (*finder_)->weigh(there, seeds_) : (*finder_)->weigh(seeds_, there)) < weight;
    }

    void note_position(VertexId vertex) {
        const SpacePoint& at = graph_.vertices[vertex].position;
        const std::array<std::int64_t, 2> values{at.x * east_[0] + at.y * east_[1], at.z};
        for (std::size_t axis = 0; axis < values.size(); ++axis) {
            if (values[axis] < least_[axis].value) [[unlikely]] {
                least_[axis] = {values[axis], vertex};
            }
            if (-values[axis] < most_[axis].value) [[unlikely]] {
                most_[axis] = {-values[axis], vertex};
            }
        }
    }

    void find_extent() {
        const Network& network = graph_.network;
        for (const Extreme& extreme : {least_[0], least_[1], most_[0], most_[1]}) {
            if (extreme.vertex != kNo<VertexId>)
                reach_.extent_.add(network.junctions[network.tail(graph_.edges[extreme.vertex])].at);
        }
        const Extent inner = reach_.extent();
        const double lon_per_lat = 1 / std::cos(std::max(-inner.south, inner.north) * kRadiansPerDegree);
        for (const VertexId vertex : long_edges_) {
            const EdgeId edge = edge_of(graph_.edges[vertex]);
            const Coordinate at = network.junctions[network.edges[edge].from].at.coordinate();
            const double lat = network.edges[edge].length.value() / kMetresPerDegree;
            if (inner.contains({at.lat - lat, at.lon - lat * lon_per_lat}) &&
                inner.contains({at.lat + lat, at.lon + lat * lon_per_lat}))
                continue;
            add_to_extent(edge, reach_.cover_of(vertex));
        }
    }

    void add_to_extent(EdgeId edge, const Cover& cover) {
        ShapeBuffer<Point> buffer;
        for (const Point point : cut_to_limit(graph_.network.points(edge, buffer), cover, request_.limit).line)
            reach_.extent_.add(point);
    }

    Reach& reach_;
    const Engine& engine_;
    const TurnGraph& graph_;
    const Request request_;
    Wavefront& wave_;
    Metric metric_;
    std::int64_t penalty_ = access_penalty(metric_);
    RuledGraph ruled_;
    std::array<std::int64_t, 2> east_;
    Places places_;
    Seeds seeds_;
    std::array<Extreme, 2> least_;  // To the east and to the north.
    std::array<Extreme, 2> most_;
    std::vector<VertexId> long_edges_;
    std::unordered_map<VertexId, std::int64_t> crossings_;  // The weight of the last such offer.
    std::optional<Finder> finder_;
};

Reach::Reach(const Engine& engine, const Request& request)
    : graph_(engine.graph()),
      request_(request),
      last_vertex_(static_cast<VertexId>(graph_.vertex_count() - 1)),
      wave_(engine.profile().borrow_wavefront()) {
    Explorer(*this, engine).explore();
}

Cover Reach::cover_of(VertexId vertex) const {
    const double near = wave_->value_at(vertex);
    const double far = near + static_cast<double>(whole_of(vertex));
    return in_drawn_direction(graph_, vertex,
                              {0, static_cast<double>(graph_.length(vertex).count), request_.is_backward ? far : near,
                               request_.is_backward ? near : far});
}

Cover Reach::short_of_closed_areas(EdgeId edge, const Cover& cover) const {
    if (!is_cut(edge)) return cover;
    const double entered = cover.value_at_from <= cover.value_at_to ? cover.from : cover.to;
    const std::array<Length, 2> stretch = graph_.closures->free_stretch(edge, {static_cast<std::uint32_t>(entered)});
    const double from = std::max<double>(cover.from, stretch[0].count);
    const double to = std::min<double>(cover.to, stretch[1].count);
    return {from, to, cover.value_at(from), cover.value_at(to)};
}

std::vector<EdgeId> Reach::first_edges() const {
    std::vector<EdgeId> edges(first_covers_.size());
    std::ranges::transform(first_covers_, edges.begin(), [](const auto& first) { return first.first; });
    return edges;
}

Covers Reach::covers(EdgeId edge) const {
    Covers covers;
    for (const VertexId vertex : graph_.vertices_on(edge)) {
        if (wave_->value_at(vertex) <= request_.limit) covers.push_back(short_of_closed_areas(edge, cover_of(vertex)));
    }
    for (const auto& first : first_covers_) {
        if (first.first == edge) covers.push_back(first.second);
    }
    return covers;
}

CutLine cut_to_limit(std::span<const Point> line, Cover cover, double limit) {
    if (std::min(cover.value_at_from, cover.value_at_to) > limit) return {{}, cover};
    const double slope = (cover.value_at_to - cover.value_at_from) / (cover.to - cover.from);
    if (cover.value_at_to > limit)
        cover = {cover.from, cover.from + (limit - cover.value_at_from) / slope, cover.value_at_from, limit};
    if (cover.value_at_from > limit)
        cover = {cover.to + (limit - cover.value_at_to) / slope, cover.to, limit, cover.value_at_to};
    return {part_of(line, cover.from / 100, cover.to / 100), cover};
}

}  // namespace osmroute
