#pragma once

#include "checker/access.hpp"

namespace osmroute::checker {

// Why something is forbidden, as a string literal, or null if it is allowed.
using Objection = const char*;

// Tags are judged once, on loading, so that a replay needs only look-ups.
struct WayVerdict {
    PerTraveller<PerDirection<Objection>> travelling;
    PerDirection<Objection> pushing;
    // So plainly usable that no router could take a junction with it for a dead end.
    PerTraveller<bool> is_ordinary;
};

struct NodeVerdict {
    PerTraveller<PerDirection<Objection>> passing;
    bool permits_turning_back = false;
};

WayVerdict judge_way(const Tags& tags);
NodeVerdict judge_node(const Tags& tags);

// False for ways such as highway=construction, which no access tag can open.
bool is_part_of_network(const Tags& way_tags);

}  // namespace osmroute::checker
