#include "graph/road_traits.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace osmroute {
namespace {

RoadRank rank_of(std::string_view highway) {
    using enum RoadRank;
    using Entry = std::pair<std::string_view, RoadRank>;
    static constexpr auto kRanks = std::to_array<Entry>({{"motorway", motorway},
                                                         {"trunk", trunk},
                                                         {"primary", primary},
                                                         {"secondary", secondary},
                                                         {"tertiary", tertiary},
                                                         {"service", service},
                                                         {"track", service},
                                                         {"path", path},
                                                         {"footway", path},
                                                         {"cycleway", path},
                                                         {"bridleway", path},
                                                         {"steps", path},
                                                         {"corridor", path},
                                                         {"platform", path}});
    const auto* const entry = std::ranges::find(kRanks, highway, &Entry::first);
    return entry == kRanks.end() ? street : entry->second;
}

}  // namespace

RoadTraits traits_of(Tags tags) {
    const std::string_view highway = tags["highway"];
    return {.rank = rank_of(highway.substr(0, highway.find("_link"))),
            .is_link = highway.ends_with("_link"),
            .is_roundabout = tags["junction"] == "roundabout",
            .is_circular = tags["junction"] == "circular",
            .is_toll = tags["toll"] == "yes",
            .is_stairs = highway == "steps"};
}

}  // namespace osmroute
