#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "checker/access.hpp"
#include "checker/raw_map.hpp"

namespace osmroute::checker {

struct Segment {
    OsmId way;
    OsmId from;
    OsmId to;

    bool operator==(const Segment&) const = default;
    Segment reversed() const { return {way, to, from}; }
};

// A restriction spelled out: the last segment of a from way, every via segment, and the first segment of a to way.
struct TurnRule {
    OsmId relation;
    bool is_mandatory;  // only_*, as opposed to no_*
    std::vector<Segment> segments;
};

// The well-formed restrictions that bind one traveller.
class TurnRules {
  public:
    TurnRules() = default;
    TurnRules(const RawMap& map, Traveller traveller);

    // The relations broken by the rest of a trip, among those whose from segment is its first.
    std::vector<OsmId> broken_from(std::span<const Segment> rest_of_trip) const;

    // Whether the trip, whose last two segments turn back, follows an only_* rule that far.
    bool demands_turning_back(std::span<const Segment> trip) const;

  private:
    const std::vector<TurnRule>& rules_at(OsmId node) const;

    std::unordered_map<OsmId, std::vector<TurnRule>> by_first_via_node_;
};

}  // namespace osmroute::checker
