#pragma once

#include <array>

#include "profile/applicable_tags.hpp"
#include "profile/profile.hpp"
#include "store/tags.hpp"

namespace osmroute {

/// Passing a node, for one who arrives along or against the drawn order of a way.
struct NodePassage {
    float seconds = 0;
    Access access = Access::open;
    bool has_conditional = false;
    std::array<bool, 2> unused{};
};

/// What a profile makes of a node's tags.
struct NodeRule {
    std::array<NodePassage, 2> passages;

    const NodePassage& operator[](Direction arrival) const { return passages[raw(arrival)]; }
};

NodeRule judge_node(const Profile& profile, Tags tags);

}  // namespace osmroute
