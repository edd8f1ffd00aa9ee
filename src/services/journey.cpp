#include "services/journey.hpp"

#include <algorithm>

#include "base/interruption.hpp"
#include "services/alternatives.hpp"
#include "services/reweigh.hpp"

namespace osmroute {
namespace {

RoadPath path_between(const Places& starts, const Seeds& sources, const Places& ends, std::vector<VertexId> vertices) {
    const Seed& source = seed_at(sources, vertices.front());
    RoadPath path{starts[source.place], *std::ranges::find(ends, vertices.back(), &Place::vertex), std::move(vertices)};
    if (source.is_successor) path.vertices.insert(path.vertices.begin(), path.start.vertex);
    return path;
}

}  // namespace

bool JourneyPlanner::stays_put(std::size_t leg) const { return is_same_place(stops_[leg], stops_[leg + 1]); }

JourneyPlanner::Starts JourneyPlanner::starts_of(std::size_t leg) const {
    Starts starts;
    for (std::size_t i = 0; i < arrivals_[leg].size(); ++i) {
        const Arrival& arrival = arrivals_[leg][i];
        const bool goes_on = arrival.has_set_out && !turn_at_stops_;
        for (const Place& place : goes_on ? Places{arrival.path.end} : departures(graph_, stops_[leg])) {
            starts.places.push_back(place);
            starts.spent.push_back(arrival.totals);
            starts.arrivals.push_back(i);
        }
    }
    return starts;
}

std::vector<Places> JourneyPlanner::end_groups(std::size_t leg, const Places& starts) const {
    const Places ends = arrivals(graph_, stops_[leg + 1], starts);
    if (turn_at_stops_ || leg + 2 == stops_.size()) return {ends};
    std::vector<Places> groups;
    for (const Place& end : ends) groups.push_back({end});
    return groups;
}

bool JourneyPlanner::plan(PathFinder& finder, const OnSearch& on_search) {
    arrivals_.assign(stops_.size(), {});
    arrivals_[0].push_back({{}, {}, 0, false});
    for (std::size_t leg = 0; leg + 1 < stops_.size(); ++leg) {
        Interruptible::check();
        std::vector<Arrival>& reached = arrivals_[leg + 1];
        if (stays_put(leg)) {
            for (const Arrival& before : arrivals_[leg]) {
                reached.push_back(
                    {before.totals, {before.path.end, before.path.end, {}}, reached.size(), before.has_set_out});
            }
            continue;
        }
        const Starts starts = starts_of(leg);
        for (const Places& ends : end_groups(leg, starts.places)) {
            const Seeds sources = source_seeds(graph_, metric_, starts.places, ends, starts.spent);
            const Seeds targets = target_seeds(graph_, metric_, ends);
            std::vector<VertexId> found = finder.find(sources, targets);
            if (found.empty()) continue;
            if (on_search) on_search(leg, reached.size(), starts, sources, ends);
            // With one leg there is nothing to choose by them.
            Totals totals;
            const Seed& source = seed_at(sources, found.front());
            if (stops_.size() > 2) {
                totals = totals_of_path(graph_, metric_, sources, found, targets);
                totals.weight += weight_added_by_rules(graph_, metric_, found, source.totals.duration.count);
            }
            const std::size_t previous = starts.arrivals[source.place];
            reached.push_back({totals, path_between(starts.places, sources, ends, std::move(found)), previous, true});
        }
        failed_leg_ = leg;
        if (reached.empty()) return false;
    }
    return true;
}

std::optional<Journey> JourneyPlanner::best(PathFinder& finder) {
    if (!plan(finder, nullptr)) return std::nullopt;
    Journey journey(stops_.size() - 1);
    auto arrival = std::ranges::min_element(arrivals_.back(), {}, &Arrival::totals);
    for (std::size_t leg = journey.size(); leg-- > 0;) {
        journey[leg] = std::move(arrival->path);
        arrival = arrivals_[leg].begin() + static_cast<std::ptrdiff_t>(arrival->previous);
    }
    return journey;
}

std::vector<Journey> JourneyPlanner::alternatives(const ProfileMap& map, PathFinder& finder, const Journey& best,
                                                  std::size_t count) const {
    if (stops_.size() != 2 || stays_put(0)) return {};
    const Places starts = departures(graph_, stops_.front());
    const Places ends = arrivals(graph_, stops_.back(), starts);
    const Seeds sources = source_seeds(graph_, metric_, starts, ends);
    std::vector<VertexId> path = best.front().vertices;
    const auto gave_way = [&](const Seed& seed) {
        return seed.is_successor && starts[seed.place] == best.front().start;
    };
    if (path.size() > 1 && std::ranges::any_of(sources, gave_way)) path.erase(path.begin());
    std::vector<Journey> journeys;
    for (std::vector<VertexId>& other :
         find_alternatives(map, metric_, finder, sources, target_seeds(graph_, metric_, ends), path, count)) {
        journeys.push_back({path_between(starts, sources, ends, std::move(other))});
    }
    return journeys;
}

}  // namespace osmroute
