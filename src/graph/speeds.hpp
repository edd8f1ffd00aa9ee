#pragma once

#include <cstdint>

#include "store/facts.hpp"

namespace osmroute {

/// A live speed for one segment of an edge in one direction. Zero closes it.
struct SegmentSpeed {
    DirectedEdge edge;
    std::uint32_t segment;  // Counted in the drawn direction.
    float kmh;
};

namespace section {
/// A fact. Sorted by edge and segment; absent where the profile has its own speeds.
inline constexpr Section<SegmentSpeed> kSpeeds{"speeds"};
}  // namespace section

}  // namespace osmroute
