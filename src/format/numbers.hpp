#pragma once

#include <cstddef>
#include <string>

namespace osmroute {

/// Enough room for any number that `write_decimal` writes.
inline constexpr std::size_t kLongestDecimal = 24;

enum class Zeros { keep, drop };

/// Writes a number rounded to at most nine decimals, and returns the end. Every format rounds through here, so that
/// they all show the same figure. Going by way of an integer is several times as quick as printing a double.
char* write_decimal(char* out, double number, int decimals, Zeros trailing);

std::string decimal(double number, int decimals, Zeros trailing = Zeros::keep);

/// For people: "850 m", "12.4 km".
std::string spoken_length(double metres);

/// For people: "40 s", "7 min 5 s", "2 h 10 min".
std::string spoken_duration(double seconds);

}  // namespace osmroute
