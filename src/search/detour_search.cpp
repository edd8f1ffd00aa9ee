#include "search/detour_search.hpp"

#include <algorithm>

namespace osmroute {

/// A vertex's value in the wavefront is its bound.
class DetourSearch::Run {
  public:
    Run(DetourSearch& search, const Task& task) : search_(search), wave_(search.wave_), task_(task) {
        // A detour that pays a penalty has tried every other road first, which is no work for this search.
        best_.slack = access_penalty(task.graph.metric) / 2;
        // Wide bands keep many side roads under way, whose waits for memory overlap.
        wave_.reset(task.graph.metric == Metric::fastest ? 11 : 14);
    }

    Outcome run(std::size_t most_steps) {
        std::vector<ExactBound::Reached>& offers = search_.offers_;
        if (task_.is_exact_outside_areas) narrow_to_areas();
        offers.clear();
        for (const Seed& seed : task_.sources) offers.push_back({seed.vertex, seed.totals.weight});
        make_offers();
        const auto visit = [&](VertexId tail, std::int64_t slack, std::int64_t bound) {
            if (slack > best_.slack || ++search_.steps_ > most_steps) return;
            task_.graph.successors(tail, [&](VertexId head, std::int64_t step) {
                offers.push_back({head, least_ + slack - bound + step});
            });
        };
        wave_.run(task_.graph.graph, SearchDirection::forward, visit, [&] { make_offers(); });
        if (search_.steps_ > most_steps || best_.at.vertex == kNo<VertexId>) return Outcome::gave_up;
        return !is_tied_ && trace_back() ? Outcome::found : Outcome::tied;
    }

  private:
    /// Where the search ends: at a target, or at a vertex whose best path onward is open.
    struct End {
        std::int64_t slack = 0;
        ExactBound::Reached at{kNo<VertexId>, 0};
        bool goes_on = false;
    };

    /// Along a best path the weight so far only rises and the bound only falls. Any that ends with less weight than
    /// the areas' vertices have, or starts with less of a bound, is therefore open.
    void narrow_to_areas() {
        constexpr double kWidestMetres = 5000;
        const Area* const area = task_.graph.closures->area();
        if (area == nullptr || area->radius_metres() > kWidestMetres) return;
        const TurnGraph& graph = task_.graph.graph;
        std::vector<VertexId> closed;
        graph.network.tree().search_within(area->box(), [&](std::size_t edge) {
            for (const VertexId vertex : graph.vertices_on(static_cast<EdgeId>(edge))) closed.push_back(vertex);
        });
        open_bound_ = ExactBound::kNoPath;
        for (const VertexId vertex : closed) open_bound_ = std::min(open_bound_, task_.bound.weight_from(vertex));
        open_weight_ = task_.bound.skip_before(task_.sources, closed, least_ + best_.slack);
    }

    void make_offers() {
        task_.bound.weights_from(search_.offers_, search_.bounds_);
        for (std::size_t i = 0; i < search_.offers_.size(); ++i) {
            const ExactBound::Reached offer = search_.offers_[i];
            const std::int64_t bound = search_.bounds_[i];
            const std::int64_t slack = offer.weight + bound - least_;
            if (slack > best_.slack) continue;
            if (bound < open_bound_) {
                end_at({slack, offer, true});
                continue;
            }
            for (const Seed& target : task_.targets) {
                if (target.vertex == offer.vertex) end_at({offer.weight + target.totals.weight - least_, offer, false});
            }
            wave_.offer(offer.vertex, slack, static_cast<std::uint32_t>(bound));
        }
        search_.offers_.clear();
    }

    void end_at(const End& end) {
        if (end.slack > best_.slack) return;
        is_tied_ = end.slack == best_.slack && (is_tied_ || end.at.vertex != best_.at.vertex);
        best_ = end;
    }

    /// False at a tie.
    bool trace_back() {
        std::vector<VertexId>& path = search_.path_;
        path.clear();
        ExactBound::Reached at = best_.at;
        while (at.vertex != kNo<VertexId> && at.weight >= open_weight_) {
            const ExactBound::Reached head = std::exchange(at, {kNo<VertexId>, 0});
            path.push_back(head.vertex);
            auto ways = std::ranges::count_if(task_.sources, [&](const Seed& seed) {
                return seed.vertex == head.vertex && seed.totals.weight == head.weight;
            });
            task_.graph.predecessors(head.vertex, [&](VertexId tail, std::int64_t step) {
                if (wave_.value_at(tail) == Wavefront::kNoValue ||
                    least_ + wave_.weight_at(tail) - wave_.value_at(tail) + step != head.weight)
                    return;
                at = {tail, head.weight - step};
                ++ways;
            });
            if (ways != 1) return false;
        }
        if (at.vertex != kNo<VertexId>) {
            const std::vector<VertexId> start = task_.bound.finder().find(task_.sources, {{at.vertex}});
            path.insert(path.end(), start.rbegin(), start.rend());
        }
        std::ranges::reverse(path);
        if (best_.goes_on) {
            const std::vector<VertexId> rest = task_.bound.finder().find({{best_.at.vertex}}, task_.targets);
            path.insert(path.end(), rest.begin() + 1, rest.end());
        }
        return true;
    }

    DetourSearch& search_;
    Wavefront& wave_;
    const Task& task_;
    std::int64_t least_ =
        task_.bound.finder().weigh(task_.sources, task_.targets).value_or(0);  // The weight of the index's path.
    std::int64_t open_weight_ = INT64_MIN;
    std::int64_t open_bound_ = 0;
    End best_;
    bool is_tied_ = false;
};

DetourSearch::Outcome DetourSearch::run(const Task& task, std::size_t most_steps) {
    steps_ = 0;
    return Run(*this, task).run(most_steps);
}

}  // namespace osmroute
