#pragma once

#include <osmroute/coordinate.hpp>

#include <cmath>
#include <cstdint>
#include <iterator>
#include <random>

namespace osmroute::test {

/// Unlike the standard distributions, it gives the same numbers for a seed with every standard library.
class Dice {
  public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(count)); }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) / 0x1p53;
    }
    bool chance(double probability) { return between(0, 1) < probability; }
    auto pick(const auto& items) { return items[engine_() % std::size(items)]; }

    Coordinate point_in(const Extent& box) {
        const double east = box.east + (box.west > box.east ? 360 : 0);
        return {between(box.south, box.north), std::remainder(between(box.west, east), 360)};
    }

  private:
    std::mt19937_64 engine_;
};

}  // namespace osmroute::test
