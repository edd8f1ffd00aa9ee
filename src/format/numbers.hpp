#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace osmroute {

/// Enough room for any number that `write_decimal` writes.
inline constexpr std::size_t kLongestDecimal = 24;

/// Stored hundredths that end in 5 round up, whichever side of the half their double falls on.
inline constexpr double kRoundUp = 0.500001;

enum class Zeros { keep, drop };

/// Writes a number rounded to at most nine decimals, and returns the end. Every format rounds through here, so that
/// they all show the same figure. Going by way of an integer is several times as quick as printing a double.
char* write_decimal(char* out, double number, int decimals, Zeros trailing);

/// The four digits of each number below 10,000 as their values, the first in the lowest byte.
extern const std::array<std::uint32_t, 10'000> kDigits;

/// What `write_decimal` gives for one decimal of a length or duration, for the millions in a table.
inline char* write_tenths(char* out, double number) {
    const auto tenths = static_cast<std::uint64_t>(static_cast<std::int64_t>(number * 10 + kRoundUp));
    if (tenths < 100'000'000) [[likely]] {
        // Eight digits side by side in one word, with no branch on how many are zeros.
        const auto small = static_cast<std::uint32_t>(tenths);
        const std::uint64_t digits = kDigits[small / 10'000] | std::uint64_t{kDigits[small % 10'000]} << 32;
        const unsigned zero_bits = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 48)) & ~7U;
        const std::uint64_t text = digits | 0x3030'3030'3030'3030;
        const std::uint64_t whole = text >> zero_bits;
        std::memcpy(out, &whole, sizeof whole);
        out += 7 - zero_bits / 8;
        out[0] = '.';
        out[1] = static_cast<char>(text >> 56);
        return out + 2;
    }
    out = std::to_chars(out, out + kLongestDecimal - 2, tenths / 10).ptr;
    *out++ = '.';
    *out++ = static_cast<char>('0' + tenths % 10);
    return out;
}

std::string decimal(double number, int decimals, Zeros trailing = Zeros::keep);

/// For people: "850 m", "12.4 km".
std::string spoken_length(double metres);

/// For people: "40 s", "7 min 5 s", "2 h 10 min".
std::string spoken_duration(double seconds);

}  // namespace osmroute
