#pragma once

#include <osmroute/route.hpp>

#include <algorithm>
#include <array>

#include "checker/route_checker.hpp"

namespace osmroute::test {

/// In the order of `kProfiles`.
inline constexpr std::array kTravellers{checker::Traveller::car, checker::Traveller::truck, checker::Traveller::bike,
                                        checker::Traveller::foot};

/// A leg as the independent checker takes it.
inline checker::Trip trip_of(const Leg& leg) {
    checker::Trip trip{leg.nodes, leg.ways, std::vector<bool>(leg.ways.size())};
    for (const Step& step : leg.steps) {
        for (std::size_t i = step.first_point; i < std::min(step.last_point, leg.ways.size()); ++i) {
            trip.pushed[i] = step.mode == TravelMode::pushing_bike;
        }
    }
    return trip;
}

}  // namespace osmroute::test
