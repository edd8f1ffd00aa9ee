#pragma once

#include <cstdint>

#include "store/tags.hpp"

namespace osmroute {

/// From the most important to the least.
enum class RoadRank : std::uint8_t { motorway, trunk, primary, secondary, tertiary, street, service, path };

/// What directions need to know of a set of tags, read once so that no request has to.
struct RoadTraits {
    RoadRank rank = RoadRank::street;
    bool is_link : 1 = false;
    bool is_roundabout : 1 = false;
    bool is_circular : 1 = false;  // A ring without a roundabout's right of way.
    bool is_toll : 1 = false;
    bool is_stairs : 1 = false;
    std::uint8_t unused : 3 = 0;

    [[nodiscard]] bool is_highway() const { return rank <= RoadRank::trunk && !is_link; }
    [[nodiscard]] bool is_ramp() const { return rank <= RoadRank::trunk && is_link; }
    [[nodiscard]] bool is_ring() const { return is_roundabout || is_circular; }
};

RoadTraits traits_of(Tags tags);

}  // namespace osmroute
