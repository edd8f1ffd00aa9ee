#pragma once

#include <algorithm>
#include <cstdint>

#include "profile/applicable_tags.hpp"

namespace osmroute {

/// How a request's rules can change who passes, in one direction of a way or a node.
struct Possibilities {
    /// Under the profile alone.
    Access access = Access::closed;
    /// For the smallest vehicle, at the best time.
    Access best_access = Access::closed;
    bool has_conditional = false;
    /// Whether the time, a smaller vehicle or a larger one can do anything but close it.
    bool opens_by_time : 1 = false;
    bool opens_by_size : 1 = false;
    bool opens_when_larger : 1 = false;
    std::uint8_t unused_bits : 5 = 0;
    SizeLimits limits{};

    /// What the graph's weights take it to be: as it is, or as it is when a request opens it.
    [[nodiscard]] Access access_when_used() const { return access == Access::closed ? best_access : access; }

    /// Fills in all but `access` and `has_conditional`. `judge(circumstances)` gives the access under those.
    void explore(const ApplicableTags& tags, std::optional<Direction> direction, const auto& judge) {
        constexpr std::size_t kMostClauses = 8;
        limits = tags.limits(direction);
        best_access = access;
        if (!has_conditional && limits.admit(kLargestVehicle)) return;
        const auto opens = [&](const Circumstances& circumstances) {
            const Access other = judge(circumstances);
            best_access = std::min(best_access, other);
            return other != Access::closed && other != access;
        };
        opens_by_size = opens({});
        opens_when_larger = opens({kLargestVehicle});
        if (!has_conditional) return;
        for (std::uint32_t clauses = 1; clauses < 1U << std::min(tags.clause_count(), kMostClauses); ++clauses) {
            opens_by_time |= opens({.supposed = clauses});
        }
    }
};

}  // namespace osmroute
