#pragma once

#include <osmroute/match.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute {

/// A GPS trace as it was read.
struct TraceFile {
    std::string name;
    std::vector<TracePoint> points{};
    /// Of each point. GeoJSON has none.
    std::vector<std::size_t> lines{};

    /// The file, with the point's line if it has one.
    [[nodiscard]] std::string place_of(std::size_t point) const;

    /// These throw, and name the place of the point that was added last.
    [[noreturn]] void refuse_last(std::string_view problem) const;
    void check_last_range() const;
    /// Empty text is no time.
    void set_last_time(std::string_view text);
};

/// GPX, GeoJSON or CSV, whichever the file holds; "-" is CSV on standard input. `columns` is empty, or names a CSV's
/// latitude, longitude and perhaps time.
TraceFile read_trace(const std::string& path, std::span<const std::string> columns);

void read_gpx(std::string_view text, TraceFile& trace);
void read_geojson(std::string_view text, TraceFile& trace);

/// Seconds since 1970, from a date and time with the year first, a time of day, or a number of seconds or milliseconds.
std::optional<double> parse_time(std::string_view text);

}  // namespace osmroute
