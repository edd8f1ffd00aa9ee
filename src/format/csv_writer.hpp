#pragma once

#include <osmroute/table.hpp>

#include <algorithm>
#include <string>
#include <string_view>

#include "format/numbers.hpp"
#include "format/words.hpp"

namespace osmroute {

/// Appends a cell, in quotes if it needs them. Text that a spreadsheet would run as a formula gets an apostrophe in
/// front, and control characters become U+FFFD; numbers stay as they are.
void append_cell(std::string& out, std::string_view cell);

inline constexpr std::string_view kMeasureHeader = "status,distance_m,duration_s";
inline constexpr std::size_t kLongestMeasure = 12 + 2 * kLongestDecimal;

/// Writes the three cells of `kMeasureHeader`, and returns the end.
inline char* write_measure(char* out, const Measure& measure) {
    if (measure.status != PairStatus::ok)
        return std::ranges::copy(std::string_view(",,"), std::ranges::copy(word_for(measure.status), out).out).out;
    out = write_tenths(std::copy_n("ok,", 3, out), measure.metres);
    *out++ = ',';
    return write_tenths(out, measure.seconds);
}

}  // namespace osmroute
