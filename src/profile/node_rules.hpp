#pragma once

#include <array>

#include "profile/possibilities.hpp"
#include "profile/profile.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// Passing a node, for one who arrives along or against the drawn order of a way.
struct NodePassage : Possibilities {
    float seconds = 0;
};

/// What a profile makes of a node's tags.
struct NodeRule {
    std::array<NodePassage, 2> passages;

    const NodePassage& operator[](Direction arrival) const { return passages[raw(arrival)]; }
};

/// Under the profile alone, with what requests can change.
NodeRule judge_node(const Profile& profile, Tags tags);

/// Leaves out what requests can change.
NodeRule judge_node_under(const Profile& profile, Tags tags, const Circumstances& circumstances);

}  // namespace osmroute
