#include "services/reach.hpp"

#include <algorithm>

#include "search/road_bound.hpp"

namespace osmroute {
namespace {

Cover in_drawn_direction(const TurnGraph& graph, VertexId vertex, const Cover& cover) {
    if (direction_of(graph.edges[vertex]) == Direction::forward) return cover;
    const double length = graph.length(vertex).count;
    return {length - cover.to, length - cover.from, cover.value_at_to, cover.value_at_from};
}

}  // namespace

/// Dijkstra's algorithm by weight, as routes are chosen, with the time or distance carried beside it.
class Reach::Explorer {
  public:
    Explorer(Reach& reach, const Engine& engine, const Request& request)
        : reach_(reach),
          engine_(engine),
          graph_(engine.graph()),
          request_(request),
          metric_(engine.metric()),
          plane_(in_space(request.snap.at)),
          places_(request.is_backward ? arrivals(graph_, request.snap) : departures(graph_, request.snap)) {}

    void explore() {
        reach_.extent_.add(request_.snap.at);
        for (const Place& place : places_) start_from(place);
        std::vector<Terminal<VertexId, std::int64_t>> terminals;
        for (const Seed& seed : seeds_) terminals.push_back({seed.vertex, seed.totals.weight});
        const auto search = engine_.profile().borrow_frontier();
        search->set_up(graph_, metric_, request_.is_backward);
        search->dijkstra.explore(terminals, INT64_MAX, [&](const RoadEvent& event) {
            if (event.kind != RoadEvent::Kind::settled) return;
            search->graph.goes_on = settle(event, search->dijkstra);
            search->graph.time_at_tail = ~reach_.values_[raw(event.vertex)].at_start;
        });
        for (const Extreme& extreme : extremes_) {
            if (extreme.vertex != kNo<VertexId>)
                reach_.extent_.add(graph_.network.junctions[graph_.network.tail(graph_.edges[extreme.vertex])].at);
        }
    }

  private:
    struct Extreme {
        double value = -1e300;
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
        const RuledGraph ruled{{graph_}, metric_, graph_.closures};
        ruled.predecessors(place.vertex, [&](VertexId tail, std::int64_t /*weight*/) {
            seeds_.push_back({tail, before + graph_.totals_between(tail, place.vertex, metric_)});
        });
    }

    /// Returns whether to go on from the vertex.
    bool settle(const RoadEvent& event, const auto& search) {
        const VertexId vertex = event.vertex;
        const std::int64_t whole =
            request_.by_length ? graph_.length(vertex).count : graph_.traverses[vertex].duration.count;
        // Where the search enters the edge: at its start, or at its end when it goes backward.
        std::int64_t entered = 0;
        if (!event.predecessor) {
            entered = value_of(seed_at(seeds_, vertex).totals) - (request_.is_backward ? whole : 0);
        } else {
            const VertexId parent = *event.predecessor;
            const Values before = reach_.values_[raw(parent)];
            entered = ~(request_.is_backward ? before.at_start : before.at_end);
            const std::int64_t step = event.cost - search.cost_to(parent);
            if (!request_.by_length)
                entered +=
                    turn_duration(request_.is_backward ? vertex : parent, request_.is_backward ? parent : vertex, step);
            if (event.cost >= penalty() && entered <= request_.limit && is_needless_crossing(event, step)) return false;
        }
        if (entered > request_.limit ||
            (graph_.closures != nullptr && graph_.closures->is_never_open(graph_.edges[vertex])))
            return false;
        const auto near = static_cast<std::uint32_t>(entered);
        const auto far = static_cast<std::uint32_t>(std::min<std::int64_t>(entered + whole, kBeyond - 1));
        reach_.values_[raw(vertex)] = request_.is_backward ? Values{~far, ~near} : Values{~near, ~far};
        if (whole > request_.limit / 32) {
            add_to_extent(edge_of(graph_.edges[vertex]), reach_.cover_of(vertex));
        } else {
            note_position(vertex);
        }
        return far <= request_.limit;
    }

    [[nodiscard]] std::int64_t penalty() const {
        return metric_ == Metric::fastest ? kAccessPenalty : kAccessPenaltyForShortest;
    }

    [[nodiscard]] std::int64_t turn_duration(VertexId tail, VertexId head, std::int64_t step) const {
        return graph_.turn_duration(
            tail, metric_ == Metric::fastest ? static_cast<Weight>(step) : graph_.arc_between(tail, head).weight);
    }

    /// The search stops at the limit, so a way through a private road can seem the best where a route would go round.
    bool is_needless_crossing(const RoadEvent& event, std::int64_t step) {
        const Access before = graph_.passage(graph_.edges[event.predecessor.value_or(event.vertex)]).access;
        const Access here = graph_.passage(graph_.edges[event.vertex]).access;
        if (here > before || (here == before && step < penalty())) return false;
        if (!finder_) finder_.emplace(engine_.borrow_finder());
        const Seeds there{{event.vertex}};
        return (request_.is_backward ? (*finder_)->weigh(there, seeds_) : (*finder_)->weigh(seeds_, there)) <
               event.cost;
    }

    void note_position(VertexId vertex) {
        const SpacePoint& at = graph_.vertices[vertex].position;
        const double east = at.x * plane_.east[0] + at.y * plane_.east[1];

        const std::array<double, 4> values{east, -east, static_cast<double>(at.z), static_cast<double>(-at.z)};
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i] > extremes_[i].value) extremes_[i] = {values[i], vertex};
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
    const Request& request_;
    Metric metric_;
    TangentPlane plane_;
    Places places_;
    Seeds seeds_;
    std::array<Extreme, 4> extremes_;
    std::optional<Finder> finder_;
};

Reach::Reach(const Engine& engine, const Request& request) : graph_(engine.graph()), values_(graph_.vertex_count()) {
    Explorer(*this, engine, request).explore();
}

Cover Reach::cover_of(VertexId vertex) const {
    const Values values = values_[raw(vertex)];
    return in_drawn_direction(graph_, vertex,
                              {0, static_cast<double>(graph_.length(vertex).count),
                               static_cast<double>(~values.at_start), static_cast<double>(~values.at_end)});
}

Cover Reach::short_of_closed_areas(EdgeId edge, const Cover& cover) const {
    if (!is_cut(edge)) return cover;
    const double entered = cover.value_at_from <= cover.value_at_to ? cover.from : cover.to;
    const std::array<Length, 2> stretch = graph_.closures->free_stretch(edge, {static_cast<std::uint32_t>(entered)});
    const double from = std::max<double>(cover.from, stretch[0].count);
    const double to = std::min<double>(cover.to, stretch[1].count);
    return {from, to, cover.value_at(from), cover.value_at(to)};
}

Covers Reach::covers(EdgeId edge) const {
    Covers covers;
    for (const VertexId vertex : graph_.vertices_on(edge)) {
        if (values_[raw(vertex)].at_start != 0) covers.push_back(short_of_closed_areas(edge, cover_of(vertex)));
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
