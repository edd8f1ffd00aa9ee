#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

namespace osmroute {

/// A whole number of hundredths of a unit. Integers make sums the same in any order, so every search agrees exactly.
template <class Unit, std::integral Count>
struct Hundredths {
    Count count = 0;

    /// In metres or seconds.
    [[nodiscard]] constexpr double value() const { return static_cast<double>(count) / 100; }

    constexpr operator Hundredths<Unit, std::int64_t>() const requires(sizeof(Count) < 8) { return {count}; }

    friend constexpr auto operator<=>(Hundredths, Hundredths) = default;
    friend constexpr Hundredths operator+(Hundredths a, Hundredths b) {
        return {static_cast<Count>(a.count + b.count)};
    }
    friend constexpr Hundredths operator-(Hundredths a, Hundredths b) {
        return {static_cast<Count>(a.count - b.count)};
    }
};

struct Metre;
struct Second;

/// Of one edge, as stored.
using Length = Hundredths<Metre, std::uint32_t>;
using Duration = Hundredths<Second, std::uint32_t>;

/// What a search minimises: hundredths of a second with preferences and penalties added, or of a metre.
using Weight = std::uint32_t;

/// The sums along a path. They compare by weight, then length, then duration, which is how ties are broken.
struct Totals {
    std::int64_t weight = 0;
    Hundredths<Metre, std::int64_t> length{};
    Hundredths<Second, std::int64_t> duration{};

    friend constexpr auto operator<=>(const Totals&, const Totals&) = default;
    friend constexpr Totals operator+(const Totals& a, const Totals& b) {
        return {a.weight + b.weight, a.length + b.length, a.duration + b.duration};
    }
    friend constexpr Totals operator-(const Totals& a, const Totals& b) {
        return {a.weight - b.weight, a.length - b.length, a.duration - b.duration};
    }
    constexpr Totals& operator+=(const Totals& other) { return *this = *this + other; }
};

}  // namespace osmroute
