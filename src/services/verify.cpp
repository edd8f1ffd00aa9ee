#include "services/verify.hpp"

#include <algorithm>

#include "graph/invariants.hpp"
#include "index/invariants.hpp"

namespace osmroute {

void verify_map(const RoadMap& map) {
    const MapFile& file = map.file();
    file.verify_checksums();
    const Require require = [&](bool holds, const char* invariant) {
        if (!holds) file.refuse_as_damaged(std::string("it breaks the rule that ") + invariant);
    };
    check_network(map.network(), require);
    for (const ProfileMap& profile : map.profiles()) {
        require(profile.profile().travel == profile.graph().summary.travel, "a graph follows its profile");
        check_turn_graph(profile.graph(), require);
        if (profile.index() != nullptr) check_index(*profile.index(), require);
    }
}

}  // namespace osmroute
