#include "format/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace osmroute {

constinit const std::array<std::uint32_t, 10'000> kDigits = [] {
    std::array<std::uint32_t, 10'000> all{};
    for (std::uint32_t number = 0; number < all.size(); ++number)
        all[number] = number / 1000 | number / 100 % 10 << 8 | number / 10 % 10 << 16 | number % 10 << 24;
    return all;
}();

char* write_decimal(char* out, double number, int decimals, Zeros trailing) {
    static constexpr std::array<double, 10> kPowers{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

    const double scaled = std::min(std::abs(number) * kPowers[static_cast<std::size_t>(decimals)] + kRoundUp, 9e18);
    auto rest = static_cast<std::uint64_t>(scaled);
    if (number < 0 && rest != 0) *out++ = '-';
    std::array<char, 9> fraction{};
    for (int i = decimals; i-- > 0; rest /= 10)
        fraction[static_cast<std::size_t>(i)] = static_cast<char>('0' + rest % 10);
    out = std::to_chars(out, out + 20, rest).ptr;
    while (trailing == Zeros::drop && decimals > 0 && fraction[static_cast<std::size_t>(decimals - 1)] == '0')
        --decimals;
    if (decimals > 0) *out++ = '.';
    return std::copy_n(fraction.begin(), decimals, out);
}

std::string decimal(double number, int decimals, Zeros trailing) {
    std::array<char, kLongestDecimal> text{};
    return {text.data(), write_decimal(text.data(), number, decimals, trailing)};
}

std::string spoken_length(double metres) {
    return metres < 999.5 ? decimal(metres, 0) + " m" : decimal(metres / 1000, 1) + " km";
}

std::string spoken_duration(double seconds) {
    const long whole = std::lround(seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 600 && whole % 60 != 0) return fmt::format("{} min {} s", whole / 60, whole % 60);
    const long minutes = std::lround(seconds / 60);
    return minutes < 60 ? fmt::format("{} min", minutes) : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

}  // namespace osmroute
