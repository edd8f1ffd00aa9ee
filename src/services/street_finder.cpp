#include "services/street_finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace osmroute {
namespace {

constexpr StreetRank kLeastMainRank = StreetRank::tertiary;

}  // namespace

std::string_view road_class_of(Tags tags) {
    const std::string_view highway = tags["highway"];
    return highway.empty() ? "ferry" : highway;
}

StreetRank rank_of(Tags tags) {
    using enum StreetRank;
    static constexpr auto kRanks = std::to_array<std::pair<std::string_view, StreetRank>>({{"motorway", motorway},
                                                                                           {"trunk", trunk},
                                                                                           {"primary", primary},
                                                                                           {"secondary", secondary},
                                                                                           {"tertiary", tertiary},
                                                                                           {"ferry", ferry},
                                                                                           {"residential", street},
                                                                                           {"unclassified", street},
                                                                                           {"living_street", street},
                                                                                           {"road", street},
                                                                                           {"pedestrian", street},
                                                                                           {"service", service},
                                                                                           {"busway", service}});
    // The outline of a square is no street.
    if (tags["area"] == "yes") return path;
    std::string_view road_class = road_class_of(tags);
    constexpr std::string_view kLink = "_link";
    if (road_class.ends_with(kLink)) road_class.remove_suffix(kLink.size());
    const auto* const found = std::ranges::find(kRanks, road_class, [](const auto& entry) { return entry.first; });
    return found == kRanks.end() ? path : found->second;
}

std::vector<EdgeId> StreetFinder::edges_within(const Extent& box, StreetRank least) const {
    std::vector<EdgeId> edges;
    if (least < kLeastMainRank) {
        const auto& rank = ranks();
        network_.tree().search_extent(box, [&](std::size_t item) {
            const auto edge = static_cast<EdgeId>(item);
            if (rank[network_.way(edge).tags] >= least) edges.push_back(edge);
        });
    } else if (const MainRoads& main = main_roads(); !main.edges.empty()) {
        BoxTree(main.tree.leaves, main.tree.nodes, main.edges.size()).search_extent(box, [&](std::size_t item) {
            if (main.ranks[item] >= least) edges.push_back(main.edges[item]);
        });
    }
    return edges;
}

const IdVector<TagSetId, StreetRank>& StreetFinder::ranks() const {
    std::call_once(ranked_, [&] {
        ranks_.resize(network_.tag_sets.size());
        for (const TagSetId tags : ranks_.ids()) ranks_[tags] = rank_of(network_.tag_sets[tags]);
    });
    return ranks_;
}

const StreetFinder::MainRoads& StreetFinder::main_roads() const {
    std::call_once(indexed_, [&] {
        const auto& rank_of_tags = ranks();
        MainRoads main;
        std::vector<Box> boxes;
        ShapeBuffer<Point> buffer;
        for (const EdgeId edge : network_.edges.ids()) {
            const StreetRank rank = rank_of_tags[network_.way(edge).tags];
            if (rank < kLeastMainRank) continue;
            main.edges.push_back(edge);
            main.ranks.push_back(rank);
            boxes.push_back(box_around(network_.points(edge, buffer)));
        }
        if (!boxes.empty()) main.tree = BoxTree::build(boxes);
        main_roads_ = std::move(main);
    });
    return main_roads_;
}

}  // namespace osmroute
