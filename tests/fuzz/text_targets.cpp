#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "base/csv_reader.hpp"
#include "format/trace_file.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "geo/coordinate.hpp"
#include "geo/polyline.hpp"
#include "profile/calendar.hpp"

namespace osmroute::fuzz {
namespace {

bool has_only(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

void check_departure(std::string_view text) {
    LocalTime time;
    if (!accepts(ErrorCode::bad_request, [&] { time = parse_local_time(text); })) return;
    require(has_only(trimmed(text), "0123456789-:Tt ") && std::ranges::count(text, '-') == 2,
            "a departure has no signs or other stray characters");
    const CalendarDay day = day_of(moment_of(time));
    require(day.year == time.year && day.month == time.month && day.day == time.day, "a departure keeps its date");
    const std::string written = fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}", time.year, time.month, time.day,
                                            time.hour, time.minute, time.second);
    require(moment_of(parse_local_time(written)) == moment_of(time), "a departure reads back the same");
    require(parse_time(written) == static_cast<double>(moment_of(time)), "a trace and a departure agree on a time");
}

void check_trace_time(std::string_view text) {
    const std::optional<double> seconds = parse_time(text);
    if (!seconds) return;
    require(std::isfinite(2 * *seconds), "the span between two times is finite");
    require(text.find('\0') == std::string_view::npos, "all of a time is read");
    for (const std::string_view date : {"-02-30T", "-02-31T", "-04-31T"})
        require(text.find(date) == std::string_view::npos, "a time's day exists");
}

}  // namespace

void fuzz_text(std::string_view input) {
    for_each_line(input, [](std::string_view text) {
        const std::string valid = valid_utf8(text);
        require(utf8::is_valid(valid), "mended text is UTF-8");
        require(valid == text || !utf8::is_valid(text), "good text needs no mending");
        const std::string shown = printable(text);
        require(std::ranges::none_of(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }) &&
                    printable(shown) == shown,
                "printable text has no control characters");
        const std::optional<double> number = parse_cell_number(text);
        require(!number || (std::isfinite(*number) && parse_number(fmt::format("{}", *number)) == number),
                "a number is finite and reads back the same");
    });
}

void fuzz_coordinate(std::string_view input) {
    for_each_line(input, [](std::string_view text) {
        Coordinate at;
        if (!accepts(ErrorCode::bad_request, [&] { at = parse_coordinate(text); })) return;
        require(is_on_earth(at), "a point is on the Earth");
        const Coordinate again = parse_coordinate(to_string(at));
        require(std::hypot(again.lat - at.lat, again.lon - at.lon) < 1e-7, "a point reads back the same");
    });
}

void fuzz_polyline(std::string_view input) {
    for_each_line(input, [](std::string_view text) {
        for (const int decimals : {5, 6}) {
            const std::optional<std::vector<Coordinate>> line = decode_polyline(text, decimals);
            if (!line) continue;
            const std::string written = encode_polyline(*line, decimals);
            require(written.size() <= text.size() && decode_polyline(written, decimals) == line,
                    "a polyline reads back the same");
        }
    });
}

void fuzz_time(std::string_view input) {
    for_each_line(input, check_departure);
    for_each_line(input, check_trace_time);
}

}  // namespace osmroute::fuzz
