#include "graph/snap.hpp"

#include <osmroute/search/graph.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "graph/closures.hpp"

namespace osmroute {
namespace {

// Whoever stands near a tunnel or a ferry line is far more likely on the street beside it.
constexpr double kOutOfReachMetres = 100;
// A node's position, rounded to six decimals, still means that node.
constexpr double kSameNodeMetres = 0.1;

// Most points have a road this near, which is then found without a search of the tree.
constexpr double kUsualMetres = 30;

bool may_snap_to(const TurnGraph& graph, EdgeId edge) {
    return graph.closures == nullptr ? graph.edge_flags[edge].is_open : graph.edge_flags[edge].may_be_open;
}

struct Candidate {
    double score;  // Metres, with the handicap.
    EdgeId edge;
    std::uint32_t segment;
    double fraction;

    [[nodiscard]] bool beats(const Candidate& other) const {
        return score != other.score ? score < other.score : edge < other.edge;
    }
};

/// Measures edges from one point, on the plane that touches the Earth there.
class Gauge {
  public:
    Gauge(const TurnGraph& graph, double max_metres, const SnapFilter& filter)
        : graph_(graph), max_metres_(max_metres), filter_(filter) {}

    void stand_at(Point point) {
        point_ = point;
        lon_scale_ = std::cos(point.coordinate().lat * kRadiansPerDegree);
    }

    /// The edge's nearest place, if it may be used and scores no more than `worst_score`.
    [[nodiscard]] std::optional<Candidate> measure(EdgeId edge, double worst_score) {
        if (!may_snap_to(graph_, edge)) return std::nullopt;
        const std::span<const Point> line = graph_.network.points(edge, buffer_);
        Candidate best{std::numeric_limits<double>::infinity(), edge, 0, 0};
        double x = eastward(point_, line[0]) * lon_scale_;
        double y = line[0].lat - point_.lat;
        for (std::uint32_t i = 0; i + 1 < line.size(); ++i) {
            const double dx = eastward(line[i], line[i + 1]) * lon_scale_;
            const double dy = line[i + 1].lat - line[i].lat;
            const double fraction = std::min(std::max(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-30), 0.0), 1.0);
            const double squared = std::pow(x + fraction * dx, 2) + std::pow(y + fraction * dy, 2);
            if (squared < best.score) best = {squared, edge, i, fraction};
            x += dx;
            y += dy;
        }
        const double metres = std::sqrt(best.score) * (kMetresPerDegree / Point::kPerDegree);
        best.score = metres + (graph_.edge_flags[edge].is_out_of_reach ? kOutOfReachMetres : 0);
        if (metres > max_metres_ + kSameNodeMetres || best.score > worst_score) return std::nullopt;
        if (graph_.closures != nullptr &&
            !is_open_under_closures(edge, interpolated(line[best.segment], line[best.segment + 1], best.fraction)))
            return std::nullopt;
        if (filter_ && !filter_(edge, line[best.segment], line[best.segment + 1])) return std::nullopt;
        return best;
    }

    [[nodiscard]] double reach(double worst_score) const {
        return std::min(worst_score, max_metres_ + kSameNodeMetres);
    }

    [[nodiscard]] Snap place(const Candidate& candidate) {
        const Edge& edge = graph_.network.edges[candidate.edge];
        const std::span<const Point> line = graph_.network.points(candidate.edge, buffer_);
        const std::uint32_t segment = candidate.segment;
        const double segment_metres = metres_between(line[segment], line[segment + 1]);
        double fraction = candidate.fraction;
        Snap snap{.edge = candidate.edge, .segment = segment, .half_step = 2 * segment + 1};
        if (std::min(fraction, 1 - fraction) * segment_metres < kSameNodeMetres) {
            fraction = fraction < 0.5 ? 0 : 1;
            snap.half_step = 2 * (segment + static_cast<std::uint32_t>(fraction));
        }
        snap.at = fraction == 1 ? line[segment + 1] : interpolated(line[segment], line[segment + 1], fraction);
        snap.metres = metres_between(point_, snap.at);
        if (snap.half_step == 0) {
            snap.junction = edge.from;
        } else if (snap.half_step == 2 * (line.size() - 1)) {
            snap.junction = edge.to;
            snap.along = edge.length;
        } else {
            const double metres = metres_along(line.first(segment + 1)) + fraction * segment_metres;
            snap.along = {static_cast<std::uint32_t>(std::min<double>(std::rint(metres * 100), edge.length.count))};
        }
        return snap;
    }

  private:
    [[nodiscard]] bool is_open_under_closures(EdgeId edge, Point at) const {
        const Area* const area = graph_.closures->area();
        return (graph_.is_open(directed(edge, Direction::forward)) ||
                graph_.is_open(directed(edge, Direction::backward))) &&
               (area == nullptr || !area->contains(at));
    }
    const TurnGraph& graph_;
    Point point_;
    double max_metres_;
    const SnapFilter& filter_;
    double lon_scale_ = 1;
    ShapeBuffer<Point> buffer_;
};

constexpr double kAnyScore = std::numeric_limits<double>::infinity();

/// The usable edges near each point, with their shapes on the way into the cache.
std::span<BoxTree::Near> edges_near(const TurnGraph& graph, std::span<const Point> points) {
    thread_local UninitializedVector<BoxTree::Near> all;
    const Network& network = graph.network;
    network.tree().gather_near(points, kUsualMetres, all);
    std::size_t usable = 0;
    for (const BoxTree::Near near : all) {
        all[usable] = near;
        usable += may_snap_to(graph, EdgeId{near.item}) ? 1 : 0;
    }
    all.resize(usable);
    for (const BoxTree::Near near : all) network.prefetch_points(EdgeId{near.item});
    return all;
}

std::optional<Snap> snap_among(const TurnGraph& graph, Gauge& gauge, Point point, std::span<BoxTree::Near> near) {
    gauge.stand_at(point);
    Candidate best{kAnyScore, kNo<EdgeId>, 0, 0};
    auto consider = [&](std::size_t item) {
        const std::optional<Candidate> candidate = gauge.measure(static_cast<EdgeId>(item), best.score);
        if (candidate && candidate->beats(best)) best = *candidate;
        return gauge.reach(best.score);
    };
    double reach = gauge.reach(kAnyScore);
    if (!near.empty()) std::swap(near.front(), *std::ranges::min_element(near, {}, &BoxTree::Near::metres));
    for (const BoxTree::Near& edge : near) {
        if (edge.metres <= reach) reach = consider(edge.item);
    }
    if (near.empty() || reach > kUsualMetres) graph.network.tree().search_near(point, reach, consider);
    return best.edge == kNo<EdgeId> ? std::nullopt : std::optional(gauge.place(best));
}

}  // namespace

void snap_all(const TurnGraph& graph, std::span<const Point> points, double max_metres,
              std::span<std::optional<Snap>> snaps, const SnapFilter& filter) {
    // As many as keep their edges in the nearest caches.
    constexpr std::size_t kGroup = 32;
    Gauge gauge(graph, max_metres, filter);
    for (std::size_t first = 0; first < points.size(); first += kGroup) {
        const std::span<const Point> group = points.subspan(first, std::min(kGroup, points.size() - first));
        const std::span<BoxTree::Near> near = edges_near(graph, group);
        auto start = near.begin();
        for (std::size_t i = 0; i < group.size(); ++i) {
            const auto end = std::find_if(start, near.end(), [&](const auto& edge) { return edge.centre != i; });
            snaps[first + i] = snap_among(graph, gauge, group[i], {std::exchange(start, end), end});
        }
    }
}

std::optional<Snap> snap(const TurnGraph& graph, Point point, double max_metres, const SnapFilter& filter) {
    std::optional<Snap> found;
    snap_all(graph, {&point, 1}, max_metres, {&found, 1}, filter);
    return found;
}

std::vector<Snap> snap_to_several(const TurnGraph& graph, Point point, double max_metres, std::size_t count,
                                  const SnapFilter& filter) {
    Gauge gauge(graph, max_metres, filter);
    gauge.stand_at(point);
    std::vector<Candidate> best;
    const auto worst_score = [&] { return best.size() < count ? kAnyScore : best.back().score; };
    graph.network.tree().search_near(point, gauge.reach(kAnyScore), [&](std::size_t item) {
        const std::optional<Candidate> candidate = gauge.measure(static_cast<EdgeId>(item), worst_score());
        // The look across the antimeridian can meet an edge for the second time.
        if (candidate && std::ranges::find(best, candidate->edge, &Candidate::edge) == best.end()) {
            best.insert(std::ranges::upper_bound(best, *candidate, &Candidate::beats), *candidate);
            if (best.size() > count) best.pop_back();
        }
        return gauge.reach(worst_score());
    });
    std::vector<Snap> snaps;
    snaps.reserve(best.size());
    for (const Candidate& candidate : best) snaps.push_back(gauge.place(candidate));
    return snaps;
}

EdgeFlags flags_at(const TurnGraph& graph, const Snap& snap) {
    auto bits = std::bit_cast<std::uint8_t>(graph.edge_flags[snap.edge]);
    if (snap.is_at_junction()) {
        for (const DirectedEdge edge : graph.network.leaving(snap.junction)) {
            bits |= std::bit_cast<std::uint8_t>(graph.edge_flags[edge_of(edge)]);
        }
    }
    return std::bit_cast<EdgeFlags>(bits);
}

}  // namespace osmroute
