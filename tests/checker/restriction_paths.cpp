#include "checker/restriction_paths.hpp"

#include <optional>

#include "checker/legality.hpp"

namespace osmroute::checker {
namespace {

// The via part of a restriction. A via node has no segments.
struct Via {
    OsmId start;
    OsmId end;
    std::vector<Segment> segments;
};

bool are_all_present(const RawMap& map, const std::vector<OsmId>& ways) {
    return std::all_of(ways.begin(), ways.end(), [&](OsmId id) {
        const auto way = map.ways.find(id);
        return way != map.ways.end() && way->second.nodes.size() >= 2 && is_part_of_network(way->second.tags);
    });
}

// The end segments of a way that lead away from the node: none if the way does not end there, two if it is a loop.
std::vector<Segment> segments_leaving(const RawMap& map, OsmId way, OsmId node) {
    const std::vector<OsmId>& nodes = map.ways.at(way).nodes;
    std::vector<Segment> segments;
    if (nodes.front() == node) segments.push_back({way, node, nodes[1]});
    if (nodes.back() == node) segments.push_back({way, node, nodes[nodes.size() - 2]});
    return segments;
}

bool all_end_at(const RawMap& map, const std::vector<OsmId>& ways, OsmId node) {
    return std::all_of(ways.begin(), ways.end(), [&](OsmId way) { return !segments_leaving(map, way, node).empty(); });
}

// Via ways come in any order, so each is found by the node where the one before ends. One that is listed
// twice counts once.
std::optional<Via> chain_via_ways(const RawMap& map, std::vector<OsmId> unused, OsmId start) {
    Via via{start, start, {}};
    while (!unused.empty()) {
        const auto next = std::find_if(unused.begin(), unused.end(),
                                       [&](OsmId way) { return segments_leaving(map, way, via.end).size() == 1; });
        if (next == unused.end()) return std::nullopt;
        std::vector<OsmId> nodes = map.ways.at(*next).nodes;
        if (nodes.front() != via.end) std::reverse(nodes.begin(), nodes.end());
        for (std::size_t i = 1; i < nodes.size(); ++i) via.segments.push_back({*next, nodes[i - 1], nodes[i]});
        via.end = nodes.back();
        std::erase(unused, OsmId{*next});
    }
    return via;
}

// Nothing unless the members can be joined in exactly one manner.
std::optional<Via> find_via(const RawMap& map, const RawRestriction& restriction) {
    const std::vector<OsmId>& from_nodes = map.ways.at(restriction.from_ways.front()).nodes;
    const std::unordered_set<OsmId> starts = restriction.via_nodes.empty()
                                                 ? std::unordered_set<OsmId>{from_nodes.front(), from_nodes.back()}
                                                 : std::unordered_set<OsmId>{restriction.via_nodes.front()};
    std::optional<Via> found;
    for (const OsmId start : starts) {
        auto via = chain_via_ways(map, restriction.via_ways, start);
        if (!via || !all_end_at(map, restriction.from_ways, start) || !all_end_at(map, restriction.to_ways, via->end)) {
            continue;
        }
        if (found) return std::nullopt;
        found = std::move(via);
    }
    return found;
}

std::vector<Segment> segments_leaving_all(const RawMap& map, const std::vector<OsmId>& ways, OsmId node) {
    std::vector<Segment> all;
    for (const OsmId way : ways) {
        for (const Segment& segment : segments_leaving(map, way, node)) all.push_back(segment);
    }
    return all;
}

bool has_all_nodes(const RawMap& map, const std::vector<Segment>& path) {
    return std::all_of(path.begin(), path.end(), [&](const Segment& segment) {
        return map.nodes.contains(segment.from) && map.nodes.contains(segment.to);
    });
}

}  // namespace

std::vector<std::vector<Segment>> restriction_paths(const RawMap& map, const RawRestriction& restriction) {
    const bool has_sound_via = restriction.via_nodes.size() == (restriction.via_ways.empty() ? 1U : 0U);
    if (restriction.has_member_of_wrong_type || !has_sound_via || restriction.from_ways.empty() ||
        !are_all_present(map, restriction.from_ways) || !are_all_present(map, restriction.via_ways) ||
        !are_all_present(map, restriction.to_ways)) {
        return {};
    }
    const std::optional<Via> via = find_via(map, restriction);
    if (!via) return {};

    std::vector<std::vector<Segment>> paths;
    for (const Segment& way_back : segments_leaving_all(map, restriction.from_ways, via->start)) {
        for (const Segment& departure : segments_leaving_all(map, restriction.to_ways, via->end)) {
            // From a loop to itself means turning back, not carrying on round it.
            if (via->segments.empty() && way_back.way == departure.way && way_back != departure) continue;
            std::vector<Segment> path{way_back.reversed()};
            path.insert(path.end(), via->segments.begin(), via->segments.end());
            path.push_back(departure);
            if (has_all_nodes(map, path)) paths.push_back(std::move(path));
        }
    }
    return paths;
}

}  // namespace osmroute::checker
