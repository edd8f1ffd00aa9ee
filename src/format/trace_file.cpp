#include "format/trace_file.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <chrono>
#include <cmath>
#include <ctime>
#include <filesystem>

#include "base/file.hpp"
#include "base/text.hpp"
#include "format/point_columns.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

void read_csv(std::span<const std::string> columns, TraceFile& trace) {
    PointFile file(trace.name, PointFile::Kind::points, columns);
    const auto time = file.third_column({"time", "timestamp", "datetime", "timeutc", "utc", "seconds", "t"});
    const auto date = file.column_called({"date"});
    const auto accuracy = file.column_called({"accuracy", "accuracy_m", "horizontal_accuracy"});
    const auto track = file.column_called({"track", "track_id", "trip_id", "segment"});
    std::string last_track;
    while (const std::optional<CsvRows> rows = file.reader().read()) {
        for (std::size_t i = 0; i < rows->size(); ++i) {
            const CsvRows::Row row = (*rows)[i];
            // Over three weeks at one a second. Unlike the other formats, this one may be an endless stream.
            if (trace.points.size() == 2'000'000) file.reader().refuse("has more than 2,000,000 points; split it");
            TracePoint& point = trace.points.emplace_back(TracePoint{file.point_or_refuse(row)});
            trace.lines.push_back(row.line());
            if (track) point.starts_part = std::exchange(last_track, row[*track]) != row[*track];
            const std::string_view when = time ? trimmed(row[*time]) : "";
            const bool is_time_of_day = when.find(':') <= 2;
            trace.set_last_time(date && is_time_of_day ? fmt::format("{} {}", row[*date], when) : std::string(when));
            if (!accuracy || trimmed(row[*accuracy]).empty()) continue;
            point.accuracy_metres = parse_cell_number(row[*accuracy]);
            if (!point.accuracy_metres)
                trace.refuse_last(fmt::format("'{:.40}' is not an accuracy in metres", printable(row[*accuracy])));
        }
    }
}

/// What follows the seconds, as seconds to add: a fraction, then a time zone.
std::optional<double> parse_time_tail(std::string_view tail) {
    double seconds = 0;
    if (tail.starts_with('.') || tail.starts_with(',')) {
        const std::string_view digits = tail.substr(1, tail.find_first_not_of("0123456789", 1) - 1);
        seconds = parse_number(fmt::format("0.{}0", digits)).value_or(0);
        tail.remove_prefix(1 + digits.size());
    }
    const std::string zone(trimmed(tail));
    if (zone.empty() || zone == "UTC" || zone == "GMT") return seconds;
    std::tm parts{};
    const char* const end = ::strptime(zone.c_str(), "%z", &parts);
    if (end == nullptr || *end != '\0') return std::nullopt;
    return seconds - static_cast<double>(parts.tm_gmtoff);
}

bool day_exists(const std::tm& parts) {
    return (std::chrono::year(1900 + parts.tm_year) / (parts.tm_mon + 1) / parts.tm_mday).ok();
}

}  // namespace

std::optional<double> parse_time(std::string_view text) {
    // As seconds this would be in the year 5138; as milliseconds it is in 1973.
    constexpr double kMilliseconds = 1e11;
    if (const std::optional<double> number = parse_cell_number(text)) {
        const double seconds = *number > kMilliseconds ? *number / 1000 : *number;
        return std::abs(seconds) <= kMilliseconds ? std::optional(seconds) : std::nullopt;
    }
    if (text.find('\0') != std::string_view::npos) return std::nullopt;  // It would hide the rest from strptime.
    const std::string whole(trimmed(text));
    for (const char* form :
         {"%Y-%m-%dT%T", "%Y-%m-%d %T", "%Y/%m/%d %T", "%d.%m.%Y %T", "%T", "%Y-%m-%dT%R", "%Y-%m-%d %R"}) {
        std::tm parts{};
        parts.tm_year = 70;
        parts.tm_mday = 1;
        const char* const end = ::strptime(whole.c_str(), form, &parts);
        const std::optional<double> tail = end != nullptr ? parse_time_tail(end) : std::nullopt;
        if (tail && parts.tm_year >= 0 && day_exists(parts)) return static_cast<double>(::timegm(&parts)) + *tail;
    }
    return std::nullopt;
}

std::string TraceFile::place_of(std::size_t point) const {
    return lines.empty() ? name : fmt::format("{}, line {}", name, lines[point]);
}

void TraceFile::refuse_last(std::string_view problem) const {
    throw Error(ErrorCode::bad_input, lines.empty() ? fmt::format("{}, point {}: {}", name, points.size(), problem)
                                                    : fmt::format("{}: {}", place_of(points.size() - 1), problem));
}

void TraceFile::check_last_range() const {
    try {
        check_range(points.back().at);
    } catch (const Error& error) {
        refuse_last(error.what());
    }
}

void TraceFile::set_last_time(std::string_view text) {
    if (trimmed(text).empty()) return;
    points.back().seconds = parse_time(text);
    if (points.back().seconds) return;
    refuse_last(fmt::format("'{:.40}' is not a time; write it as 2027-03-01T08:15:00Z, or as a number of seconds",
                            printable(trimmed(text))));
}

TraceFile read_trace(const std::string& path, std::span<const std::string> columns) {
    TraceFile trace{path};
    const auto refuse = [&](std::string_view problem) {
        throw Error(ErrorCode::bad_input, fmt::format("{} {}", path, problem));
    };
    // A pipe can be read only once, and CSV is the one format that is read as a stream.
    std::error_code ignored;
    const bool is_file = path != "-" && std::filesystem::is_regular_file(path, ignored);
    const std::string start = is_file ? read_start(path, 4096) : ",";
    const std::size_t first = start.find_first_not_of(std::string_view("\xEF\xBB\xBF\xFF\xFE \t\r\n\0", 10));
    if (first == std::string::npos) refuse("is empty; it needs a trace as GPX, GeoJSON or CSV");
    if (start[first] == '<' || start[first] == '{') {
        if (!columns.empty()) refuse("is not CSV; leave out --columns");
        const MappedFile file(path);
        const std::string_view text(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
        start[first] == '<' ? read_gpx(text, trace) : read_geojson(text, trace);
    } else {
        read_csv(columns, trace);
    }
    if (trace.points.size() < 2)
        refuse(fmt::format("has {}; a trace needs at least 2", trace.points.empty() ? "no points" : "only 1 point"));
    return trace;
}

}  // namespace osmroute
