#include "checker/route_checker.hpp"

#include "checker/legality.hpp"
#include "checker/raw_map.hpp"
#include "checker/turn_rules.hpp"

namespace osmroute::checker {
namespace {

// A segment as seen from the node it leaves.
struct Link {
    OsmId way;
    OsmId to;
    Direction direction;
};

std::string describe(const Segment& segment) {
    return "way " + std::to_string(segment.way) + " from node " + std::to_string(segment.from) + " to node " +
           std::to_string(segment.to);
}

std::string describe_arrival(const Segment& arrival) {
    return "node " + std::to_string(arrival.to) + ", reached by way " + std::to_string(arrival.way);
}

Objection object_to_shape(Traveller traveller, const Trip& trip) {
    if (trip.nodes.empty() ? !trip.ways.empty() : trip.nodes.size() != trip.ways.size() + 1) {
        return "a trip needs one way for each pair of neighbouring nodes";
    }
    if (trip.pushed.empty()) return nullptr;
    if (trip.pushed.size() != trip.ways.size()) return "a trip needs one pushed flag for each way, or none";
    const bool is_ever_pushed = std::find(trip.pushed.begin(), trip.pushed.end(), true) != trip.pushed.end();
    return is_ever_pushed && traveller != Traveller::bike ? "only a bike can be pushed" : nullptr;
}

}  // namespace

struct RouteChecker::Rules {
    std::unordered_map<OsmId, OsmId> node_aliases;
    std::unordered_map<OsmId, std::vector<Link>> links;
    std::unordered_map<OsmId, WayVerdict> ways;
    std::unordered_map<OsmId, NodeVerdict> barriers;
    PerTraveller<TurnRules> turns;

    explicit Rules(const RawMap& map) : node_aliases(map.node_aliases) {
        for (const auto& [id, way] : map.ways) {
            ways.emplace(id, judge_way(way.tags));
            for (std::size_t i = 1; i < way.nodes.size(); ++i) {
                const OsmId from = way.nodes[i - 1];
                const OsmId to = way.nodes[i];
                if (!map.nodes.contains(from) || !map.nodes.contains(to)) continue;
                links[from].push_back({id, to, Direction::forward});
                links[to].push_back({id, from, Direction::backward});
            }
        }
        for (const auto& [id, tags] : map.node_tags) {
            const NodeVerdict verdict = judge_node(tags);
            if (verdict.permits_turning_back) barriers.emplace(id, verdict);
        }
        for (const Traveller traveller : all_travellers) turns[traveller] = TurnRules(map, traveller);
    }

    const std::vector<Link>& links_from(OsmId node) const {
        static const std::vector<Link> none;
        const auto found = links.find(node);
        return found == links.end() ? none : found->second;
    }

    // A way that doubles back on itself holds a segment in both directions, and then either may be the one meant.
    Objection object_to_segment(Traveller traveller, const Segment& segment, bool is_pushed) const {
        Objection objection = "not a segment of a highway or ferry in the map";
        for (const Link& link : links_from(segment.from)) {
            if (link.way != segment.way || link.to != segment.to) continue;
            const WayVerdict& way = ways.at(link.way);
            objection = (is_pushed ? way.pushing : way.travelling[traveller])[link.direction];
            if (!objection) break;
        }
        return objection;
    }

    // A node takes its direction from its ways. Where the two are drawn head to head, either reading will do.
    Objection object_to_passing(Traveller traveller, const Segment& arrival, const Segment& departure) const {
        const auto barrier = barriers.find(arrival.to);
        if (barrier == barriers.end()) return nullptr;
        Objection objection = nullptr;
        for (const Segment& segment : {arrival, departure}) {
            for (const Link& link : links_from(segment.from)) {
                if (link.way != segment.way || link.to != segment.to) continue;
                objection = barrier->second.passing[traveller][link.direction];
                if (!objection) return nullptr;
            }
        }
        return objection;
    }

    Objection object_to_turning_back(Traveller traveller, std::span<const Segment> trip_so_far) const {
        const Segment& arrival = trip_so_far.end()[-2];
        if (barriers.contains(arrival.to) || turns[traveller].demands_turning_back(trip_so_far)) return nullptr;
        for (const Link& link : links_from(arrival.to)) {
            if (link.way == arrival.way && link.to == arrival.from) continue;
            const WayVerdict& way = ways.at(link.way);
            if (way.is_ordinary[traveller] && !way.travelling[traveller][link.direction]) {
                return "U-turn although another way out is open";
            }
        }
        return nullptr;
    }

    // The node is the one between the last two segments.
    Objection object_to_node(Traveller traveller, std::span<const Segment> trip_so_far) const {
        const Segment& arrival = trip_so_far.end()[-2];
        const Segment& departure = trip_so_far.back();
        if (departure.to != arrival.from) return object_to_passing(traveller, arrival, departure);
        return departure.way == arrival.way ? object_to_turning_back(traveller, trip_so_far) : nullptr;
    }
};

RouteChecker::RouteChecker(const std::filesystem::path& osm_file)
    : rules_(std::make_shared<const Rules>(load_raw_map(osm_file))) {}

std::vector<std::string> RouteChecker::violations(Traveller traveller, const Trip& trip) const {
    if (const Objection objection = object_to_shape(traveller, trip)) return {objection};

    std::vector<Segment> segments;
    segments.reserve(trip.ways.size());
    for (std::size_t i = 0; i < trip.ways.size(); ++i) {
        segments.push_back({trip.ways[i], resolve_alias(rules_->node_aliases, trip.nodes[i]),
                            resolve_alias(rules_->node_aliases, trip.nodes[i + 1])});
    }

    std::vector<std::string> messages;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const Segment& segment = segments[i];
        const bool is_pushed = !trip.pushed.empty() && trip.pushed[i];
        if (const Objection objection = rules_->object_to_segment(traveller, segment, is_pushed)) {
            messages.push_back(describe(segment) + ": " + objection);
        }
        if (i + 1 == segments.size()) break;
        if (const Objection objection = rules_->object_to_node(traveller, std::span{segments}.first(i + 2))) {
            messages.push_back(describe_arrival(segment) + ": " + objection);
        }
        for (const OsmId relation : rules_->turns[traveller].broken_from(std::span{segments}.subspan(i))) {
            messages.push_back(describe_arrival(segment) + ": breaks turn restriction " + std::to_string(relation));
        }
    }
    return messages;
}

}  // namespace osmroute::checker
