#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/uninitialized.hpp"
#include "services/tour.hpp"

namespace osmroute {

Tour exact_tour(const TourCosts& costs) {
    // Bit i of a set is node i + 1. For each set and each node in it, the least cost from 0 through the set to that
    // node.
    const std::size_t others = costs.size() - 1;
    const std::uint32_t all = (1U << others) - 1;
    UninitializedVector<std::int64_t> least((std::size_t{all} + 1) * others);
    const auto best_way = [&](std::uint32_t through, std::size_t to) {
        std::pair<std::int64_t, std::uint32_t> best{
            through == 0 ? costs(0, to) : std::numeric_limits<std::int64_t>::max(), 0};
        for (std::uint32_t rest = through; rest != 0; rest &= rest - 1) {
            const auto bit = static_cast<std::uint32_t>(std::countr_zero(rest));
            const std::int64_t cost = least[through * others + bit] + costs(bit + 1, to);
            if (cost < best.first) best = {cost, bit + 1};
        }
        return best;
    };
    for (std::uint32_t set = 1; set <= all; ++set) {
        for (std::uint32_t rest = set; rest != 0; rest &= rest - 1) {
            const auto bit = static_cast<std::uint32_t>(std::countr_zero(rest));
            least[set * others + bit] = best_way(set ^ (1U << bit), bit + 1).first;
        }
    }

    Tour tour(costs.size());
    std::uint32_t set = all;
    for (std::size_t place = others; place > 0; --place) {
        tour[place] = best_way(set, tour[(place + 1) % tour.size()]).second;
        set ^= 1U << (tour[place] - 1);
    }
    return tour;
}

}  // namespace osmroute
