#include "services/alternatives.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace osmroute {
namespace {

constexpr double kMostExtraWeight = 0.3;
constexpr double kMostExtraLength = 0.5;
constexpr double kMostShared = 0.72;
/// Of the best path's length, to each side of the via vertex.
constexpr double kOptimalStretch = 0.12;
constexpr std::size_t kMostTries = 16;

struct Candidate {
    std::int64_t extra_weight;  // An estimate.
    VertexId via;

    auto operator<=>(const Candidate&) const = default;
};

struct MeasuredPath {
    std::vector<VertexId> vertices;
    std::vector<Totals> before;  // From the start of the first edge to the start of each.
    Totals totals;
};

class AlternativeFinder {
  public:
    AlternativeFinder(const ProfileMap& map, Metric metric, PathFinder& finder, const Seeds& sources,
                      const Seeds& targets, const std::vector<VertexId>& best)
        : map_(map),
          graph_(map.graph()),
          metric_(metric),
          finder_(finder),
          sources_(sources),
          targets_(targets),
          best_(measured(best)) {
        // Access penalties are in the weight, and must not widen what counts as near it.
        const std::int64_t plain = metric == Metric::fastest ? best_.totals.duration.count : best_.totals.length.count;
        slack_ = static_cast<std::int64_t>(kMostExtraWeight * static_cast<double>(plain));
        accept(best_);
    }

    std::vector<std::vector<VertexId>> find(std::size_t count) {
        std::vector<Candidate> candidates =
            map_.index() != nullptr ? candidates_from_index() : candidates_from_searches();
        std::ranges::sort(candidates);
        std::vector<MeasuredPath> found;
        std::size_t tries = 0;
        for (const Candidate& candidate : candidates) {
            if (found.size() == count || tries == kMostTries) break;
            if (is_near_tried(candidate.via)) continue;
            ++tries;
            tried_.push_back(position_of(candidate.via));
            if (std::optional<MeasuredPath> path = through(candidate.via, 2))
                accept(found.emplace_back(std::move(*path)));
        }
        std::ranges::sort(found, {}, &MeasuredPath::totals);
        std::vector<std::vector<VertexId>> paths(found.size());
        std::ranges::transform(found, paths.begin(), [](MeasuredPath& path) { return std::move(path.vertices); });
        return paths;
    }

  private:
    [[nodiscard]] double best_length() const { return static_cast<double>(best_.totals.length.count); }

    [[nodiscard]] MeasuredPath measured(std::vector<VertexId> vertices) const {
        MeasuredPath path{std::move(vertices), {{}}, {}};
        path.before.reserve(path.vertices.size());
        for (std::size_t i = 1; i < path.vertices.size(); ++i) {
            path.before.push_back(path.before.back() +
                                  graph_.totals_between(path.vertices[i - 1], path.vertices[i], metric_));
        }
        path.totals = seed_at(sources_, path.vertices.front()).totals + path.before.back() +
                      seed_at(targets_, path.vertices.back()).totals;
        return path;
    }

    /// The first vertex that far along the path, or its last.
    static std::size_t place_at(const MeasuredPath& path, double centimetres) {
        const auto found = std::ranges::lower_bound(path.before, centimetres, {}, [](const Totals& totals) {
            return static_cast<double>(totals.length.count);
        });
        return std::min(static_cast<std::size_t>(found - path.before.begin()), path.before.size() - 1);
    }

    /// The vertex whose edge holds the place that far along the path.
    static std::size_t place_holding(const MeasuredPath& path, double centimetres) {
        const std::size_t place = place_at(path, centimetres);
        return place > 0 && static_cast<double>(path.before[place].length.count) > centimetres ? place - 1 : place;
    }

    /// Every path between two vertices crosses the ancestors that they share. Those of the whole trip may lie near one
    /// end, where all routes agree, so parts of it are tried too.
    std::vector<Candidate> candidates_from_index() {
        std::vector<Candidate> candidates;
        const auto search = map_.borrow_index_search();
        for (const auto& part : {std::array{0.0, 1.0}, {0.0, 0.7}, {0.3, 1.0}, {0.2, 0.8}, {0.0, 0.5}, {0.5, 1.0}}) {
            const VertexId from = best_.vertices[place_at(best_, part[0] * best_length())];
            const VertexId to = best_.vertices[place_at(best_, part[1] * best_length() + 1)];
            const auto most = static_cast<Weight>(kMostExtraWeight * static_cast<double>(best_.totals.duration.count));
            for (const IndexSearch::Detour& detour : search->detours(from, to, most))
                candidates.push_back({detour.extra, detour.via});
        }
        return candidates;
    }

    /// The vertices in the middle, which a search from each end reaches.
    std::vector<Candidate> candidates_from_searches() {
        std::vector<Candidate> candidates;
        std::unordered_multimap<VertexId, Candidate>
            forward;  // By the head of a turn: its weight so far, and its tail.
        const auto search = map_.borrow_frontier();
        const std::size_t middle = place_at(best_, best_length() / 2);
        const std::int64_t whole = best_.before.back().weight;
        for (const bool is_backward : {false, true}) {
            const std::int64_t half = is_backward ? whole - best_.before[middle].weight : best_.before[middle].weight;
            const Terminal<VertexId, std::int64_t> start{is_backward ? best_.vertices.back() : best_.vertices.front(),
                                                         0};
            search->set_up(graph_, metric_, is_backward);
            search->dijkstra.explore({&start, 1}, half + slack_, [&](const RoadEvent& event) {
                if (event.kind != RoadEvent::Kind::settled) return;
                // The searches meet at a turn, so that an edge which spans the whole middle is found too.
                for (const Arc& arc : is_backward ? std::span<const Arc>{} : graph_.out(event.vertex)) {
                    const std::int64_t weight = event.cost + graph_.totals_of(event.vertex, arc, metric_).weight;
                    if (weight >= half) forward.emplace(arc.other_end, Candidate{weight, event.vertex});
                }
                if (!is_backward) return;
                for (auto [met, end] = forward.equal_range(event.vertex); met != end; ++met) {
                    const std::int64_t extra = met->second.extra_weight + event.cost - whole;
                    if (extra <= slack_) candidates.push_back({extra, met->second.via});
                }
            });
        }
        return candidates;
    }

    /// A long edge may start on a known path and still lead far from it.
    [[nodiscard]] SpacePoint position_of(VertexId via) const {
        const Length length = graph_.length(via);
        if (length.count < best_length() / 15) return graph_.vertices[via].position;
        ShapeBuffer<Point> buffer;
        return in_space(
            part_of(graph_.network.points(edge_of(graph_.edges[via]), buffer), 0, length.value() / 2).back());
    }

    /// A via vertex beside a known path or one that failed gives nothing new.
    [[nodiscard]] bool is_near_tried(VertexId via) const {
        const auto holds_it = [&](const auto& edges) { return std::ranges::binary_search(edges, graph_.edges[via]); };
        if (std::ranges::any_of(accepted_, holds_it)) return true;
        const SpacePoint at = position_of(via);
        return std::ranges::any_of(tried_,
                                   [&](SpacePoint other) { return chord_centimetres(at, other) < best_length() / 30; });
    }

    std::optional<MeasuredPath> through(VertexId via, int moves_left) {
        std::vector<VertexId> vertices = finder_.find(sources_, {{via}});
        if (vertices.empty()) return std::nullopt;
        // Timed rules on the second half depend on how long the first took.
        const std::vector<VertexId> onward =
            finder_.find({{via, totals_of_path(graph_, metric_, sources_, vertices, {{via}})}}, targets_);
        if (onward.empty()) return std::nullopt;
        const std::size_t place = vertices.size() - 1;
        vertices.insert(vertices.end(), onward.begin() + 1, onward.end());
        MeasuredPath path = measured(std::move(vertices));
        if (!is_different(path)) return std::nullopt;

        const double along = static_cast<double>(path.before[place].length.count) + graph_.length(via).count / 2.0;
        const std::size_t first = place_holding(path, along - kOptimalStretch * best_length());
        const std::size_t last = place_holding(path, along + kOptimalStretch * best_length());
        const Seeds from{{path.vertices[first]}};
        const Seeds to{{path.vertices[last]}};
        if (finder_.weigh(from, to) < path.before[last].weight - path.before[first].weight) {
            // The via vertex is off to one side of a good road, so it moves onto that road.
            const std::vector<VertexId> direct = moves_left > 0 ? finder_.find(from, to) : std::vector<VertexId>{};
            return direct.empty() ? std::nullopt : through(direct[direct.size() / 2], moves_left - 1);
        }
        const bool is_near_best =
            path.totals.weight <= best_.totals.weight + slack_ &&
            static_cast<double>(path.totals.length.count) <= (1 + kMostExtraLength) * best_length();
        return is_near_best && !turns_back(path) ? std::optional(std::move(path)) : std::nullopt;
    }

    [[nodiscard]] bool is_different(const MeasuredPath& path) const {
        return std::ranges::all_of(accepted_, [&](const std::vector<DirectedEdge>& edges) {
            const auto holds = [&](VertexId vertex) { return std::ranges::binary_search(edges, graph_.edges[vertex]); };
            // The seeds take off what is not travelled of the first edge, and add what is of the last.
            std::int64_t shared = 0;
            if (holds(path.vertices.front())) shared += seed_at(sources_, path.vertices.front()).totals.length.count;
            if (holds(path.vertices.back())) shared += seed_at(targets_, path.vertices.back()).totals.length.count;
            for (std::size_t i = 0; i + 1 < path.vertices.size(); ++i) {
                if (holds(path.vertices[i])) shared += (path.before[i + 1] - path.before[i]).length.count;
            }
            return static_cast<double>(shared) <=
                   kMostShared * static_cast<double>(std::min(path.totals.length, best_.totals.length).count);
        });
    }

    /// Anywhere that the best path does not.
    [[nodiscard]] bool turns_back(const MeasuredPath& path) const {
        return std::ranges::adjacent_find(path.vertices, [&](VertexId from, VertexId to) {
                   return graph_.edges[to] == reversed(graph_.edges[from]) &&
                          !std::ranges::binary_search(accepted_.front(), graph_.edges[to]);
               }) != path.vertices.end();
    }

    void accept(const MeasuredPath& path) {
        std::vector<DirectedEdge>& edges = accepted_.emplace_back(path.vertices.size());
        std::ranges::transform(path.vertices, edges.begin(), [&](VertexId vertex) { return graph_.edges[vertex]; });
        std::ranges::sort(edges);
        constexpr int kSamples = 40;
        for (int i = 0; i <= kSamples; ++i) {
            tried_.push_back(graph_
                                 .vertices[path.vertices[place_at(
                                     path, static_cast<double>(path.totals.length.count) * i / kSamples)]]
                                 .position);
        }
    }

    const ProfileMap& map_;
    const TurnGraph& graph_;
    Metric metric_;
    PathFinder& finder_;
    const Seeds& sources_;
    const Seeds& targets_;
    MeasuredPath best_;
    std::int64_t slack_ = 0;
    std::vector<std::vector<DirectedEdge>> accepted_;  // The sorted edges of the best path, then of each other.
    std::vector<SpacePoint> tried_;
};

}  // namespace

std::vector<std::vector<VertexId>> find_alternatives(const ProfileMap& map, Metric metric, PathFinder& finder,
                                                     const Seeds& sources, const Seeds& targets,
                                                     const std::vector<VertexId>& best, std::size_t count) {
    if (best.size() < 3) return {};
    return AlternativeFinder(map, metric, finder, sources, targets, best).find(count);
}

}  // namespace osmroute
