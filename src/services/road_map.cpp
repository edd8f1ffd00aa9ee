#include "services/road_map.hpp"

#include <fmt/format.h>
#include <osmroute/error.hpp>

#include "base/text.hpp"
#include "graph/speeds.hpp"

namespace osmroute {

ProfileMap::ProfileMap(const MapFile& file, const Network& network, ProfileId id)
    : name_(file.text(section::kProfileName.of(id))),
      toml_(file.text(section::kProfileText.of(id))),
      graph_(file, network, id),
      indexes_(file, graph_) {}

const Profile& ProfileMap::profile() const {
    std::call_once(parsed_, [&] { profile_ = parse_profile(toml_, name_); });
    return profile_;
}

Pool<GraphSearch>::Lease ProfileMap::borrow_search(Metric metric, Algorithm algorithm) const {
    auto search = searches_[static_cast<std::size_t>(metric)][algorithm == Algorithm::dijkstra ? 1 : 0].borrow(
        [&] { return GraphSearch::make(graph_, metric, algorithm); });
    search->observer = nullptr;
    search->heuristic = Heuristic::great_circle;
    return search;
}

RoadMap::RoadMap(MapFile file) : file_(std::move(file)), network_(file_) {
    for (ProfileId id{}; id == ProfileId{} || file_.has(section::kProfileName.of(id)); id = next(id)) {
        profiles_.emplace_back(file_, network_, id);
    }
}

const ProfileMap& RoadMap::profile(std::string_view name) const {
    if (name.empty() && profiles_.size() == 1) return profiles_.front();
    const std::string wanted = name.empty() ? "car" : lower_case(name);
    std::vector<std::string_view> names;
    for (const ProfileMap& profile : profiles_) {
        if (profile.name() == wanted) return profile;
        names.push_back(profile.name());
    }
    throw Error(
        ErrorCode::bad_request,
        fmt::format("the map has no profile '{}'; choose one of {} with --profile, or add it with osm-prep --profile",
                    wanted, fmt::join(names, ", ")));
}

MapInfo RoadMap::info() const {
    MapInfo info{layout::kFormat,
                 file_.size(),
                 network_.extent,
                 network_.junctions.size(),
                 network_.edges.size(),
                 file_.value(section::kImportCounts),
                 {}};
    for (const ProfileMap& profile : profiles_) {
        const TurnGraph& graph = profile.graph();
        const GraphSummary& summary = graph.summary;
        info.profiles.push_back({std::string(profile.name()), static_cast<double>(summary.open_centimetres) / 1e5,
                                 summary.open_edges, summary.island_edges, graph.vertex_count(), graph.arc_count(),
                                 profile.index() != nullptr, summary.unreadable_conditions,
                                 file_.has(section::kSpeeds.of(graph.profile))
                                     ? file_.array(section::kSpeeds.of(graph.profile)).size()
                                     : 0});
        if (summary.open_edges == 0) continue;
        for (const Point point : summary.example) info.profiles.back().example.push_back(point.coordinate());
    }
    return info;
}

}  // namespace osmroute
