#include "checker/legality.hpp"
#include "checker/size_limits.hpp"

namespace osmroute::checker {
namespace {

// Only barriers that beyond doubt stop the traveller are listed; a router may let it through any other.
bool barrier_stops(std::string_view barrier, Traveller traveller) {
    if (is_one_of(barrier, {"wall", "fence"})) return true;
    if (traveller == Traveller::foot) return false;
    if (is_one_of(barrier, {"stile", "turnstile", "full-height_turnstile"})) return true;
    return is_motorised(traveller) &&
           is_one_of(barrier, {"bollard", "block", "bus_trap", "chain", "cycle_barrier", "debris", "horse_stile",
                               "jersey_barrier", "kissing_gate", "log", "motorcycle_barrier", "planter"});
}

// The access tags of such a node speak of who may cross the road, not of who may go along it.
bool is_open_crossing(const Tags& tags) {
    return !tags.contains("barrier") &&
           (is_one_of(value_of(tags, "highway"), {"crossing", "traffic_signals"}) || tags.contains("crossing"));
}

Objection object_to_passing(const Tags& tags, Traveller traveller, Direction direction) {
    if (value_of(tags, "locked") == "yes") return "it is locked";
    const Access access = is_open_crossing(tags) ? Access{} : decide_access(tags, traveller, direction);
    if (access.permission == Permission::denied) return "access tags close it";
    if (!access.allows() && barrier_stops(value_of(tags, "barrier"), traveller)) return "a barrier blocks it";
    return exceeded_limit(tags, traveller, direction);
}

}  // namespace

NodeVerdict judge_node(const Tags& tags) {
    NodeVerdict verdict;
    verdict.permits_turning_back =
        tags.contains("barrier") || value_of(tags, "locked") == "yes" || has_access_related_key(tags);
    if (!verdict.permits_turning_back) return verdict;  // Nothing else can stop anyone.
    for (const Traveller traveller : all_travellers) {
        for (const Direction direction : both_directions) {
            verdict.passing[traveller][direction] = object_to_passing(tags, traveller, direction);
        }
    }
    return verdict;
}

}  // namespace osmroute::checker
