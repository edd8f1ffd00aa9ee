#include "format/point_columns.hpp"

#include <fmt/format.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr std::array kPointRoles{"lat", "lon"};
constexpr std::array kPairRoles{"from_lat", "from_lon", "to_lat", "to_lon"};

/// "Origin Lat. (deg)" gives "originlat".
std::string simplified(std::string_view name) {
    std::string letters = lower_case(name.substr(0, name.find_first_of("([", 1)));
    std::erase_if(letters, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return letters;
}

/// 2 for a name that says which it is, 1 for x or y, 0 for any other.
int fit(std::string_view name, PointFile::Kind kind, std::size_t role) {
    const bool is_lat = role % 2 == 0;
    const auto fits = [&](std::string_view axis) {
        const auto with_any = [&](Words ends) {
            return std::ranges::any_of(ends, [&](std::string_view end) {
                return name.size() == axis.size() + end.size() && ((name.starts_with(end) && name.ends_with(axis)) ||
                                                                   (name.starts_with(axis) && name.ends_with(end)));
            });
        };
        if (kind == PointFile::Kind::points) return with_any({"", "deg", "wgs84", "gps", "point", "stop"});
        if (role < 2) return with_any({"from", "origin", "orig", "start", "source", "src", "pickup", "o", "1"});
        return with_any({"to", "destination", "dest", "end", "target", "dst", "dropoff", "d", "2"});
    };
    if (is_lat ? fits("lat") || fits("latitude") : fits("lon") || fits("lng") || fits("long") || fits("longitude"))
        return 2;
    return fits(is_lat ? "y" : "x") ? 1 : 0;
}

/// For each role, the columns that fit it best.
std::vector<std::vector<std::size_t>> candidates(const CsvRows::Row& row, PointFile::Kind kind,
                                                 std::span<const std::string> names) {
    std::vector<std::vector<std::size_t>> found(kind == PointFile::Kind::points ? kPointRoles.size()
                                                                                : kPairRoles.size());
    std::vector<int> best(found.size(), 1);
    for (std::size_t column = 0; column < row.size(); ++column) {
        const std::string name = simplified(row[column]);
        for (std::size_t role = 0; role < found.size(); ++role) {
            const int score = names.empty()
                                  ? fit(name, kind, role)
                                  : (names[role] == row[column] ? 2 : (simplified(names[role]) == name ? 1 : 0));
            if (score > best[role]) found[role].clear();
            if (score >= best[role]) found[role].push_back(column);
            best[role] = std::max(best[role], score);
        }
    }
    return found;
}

/// Those that name a latitude or a longitude.
std::span<const std::string> without_third(PointFile::Kind kind, std::span<const std::string> names) {
    return kind == PointFile::Kind::points && names.size() == 3 ? names.first(2) : names;
}

CsvReader::HeaderTest header_test(PointFile::Kind kind, std::span<const std::string> names) {
    const std::size_t needed = kind == PointFile::Kind::points ? kPointRoles.size() : kPairRoles.size();
    if (!names.empty() && names.size() != needed) {
        throw Error(ErrorCode::bad_request,
                    needed == 2 ? "--columns takes the names of the latitude, the longitude and perhaps a label"
                                : "--columns takes four names: those of from_lat, from_lon, to_lat and to_lon");
    }
    return [=](const CsvRows::Row& row) {
        if (parse_cell_number(row[0]) && parse_cell_number(row[1]) && names.empty()) return 0;
        return static_cast<int>(
            std::ranges::count_if(candidates(row, kind, names), [](const auto& columns) { return !columns.empty(); }));
    };
}

}  // namespace

PointFile::PointFile(const std::string& path, Kind kind, std::span<const std::string> names)
    : reader_(path, header_test(kind, without_third(kind, names))) {
    if (names.size() == 3) third_name_ = names[2];
    const auto roles = kind == Kind::points ? std::span<const char* const>(kPointRoles) : kPairRoles;
    const std::string usual = fmt::to_string(fmt::join(roles, ","));
    if (reader_.is_empty()) reader_.refuse(fmt::format("is empty; it needs the header {} and rows below it", usual));
    const CsvRows::Row row = reader_.header();
    for (std::size_t column = 0; column < row.size(); ++column) header_.emplace_back(row[column]);
    const auto found = candidates(row, kind, names);
    for (std::size_t role = 0; role < found.size(); ++role) {
        if (found[role].empty() && (row[0].starts_with('<') || row[0].starts_with('{'))) {
            reader_.refuse(
                "looks like XML or JSON, and only CSV is read here; give a GPX or GeoJSON trace to match by its file's "
                "name, not through a pipe");
        }
        if (found[role].empty()) {
            reader_.refuse(
                row.line(),
                fmt::format("there is no column {} in the header '{:.200}'; start the file with a header such as {}, "
                            "or name its columns with --columns",
                            names.empty() ? roles[role] : names[role],
                            printable(fmt::to_string(fmt::join(header_, ","))), usual));
        }
        if (found[role].size() > 1) {
            reader_.refuse(
                row.line(),
                fmt::format(
                    "the header is ambiguous: both '{}' and '{}' could be {}; rename one, or choose with --columns",
                    header_[found[role][0]], header_[found[role][1]], roles[role]));
        }
        if (std::ranges::count(columns_, found[role].front()) > 0) {
            reader_.refuse(row.line(), fmt::format("the column '{}' is named twice; check --columns",
                                                   printable(header_[found[role].front()])));
        }
        columns_.push_back(found[role].front());
    }
}

bool PointFile::is_too_wide(const CsvRows::Row& row) const {
    for (std::size_t column = header_.size(); column < row.size(); ++column) {
        if (!row[column].empty()) return true;
    }
    return false;
}

std::optional<Coordinate> PointFile::point(const CsvRows::Row& row, std::size_t which) const {
    const std::optional<double> lat = parse_cell_number(row[columns_[2 * which]]);
    const std::optional<double> lon = parse_cell_number(row[columns_[2 * which + 1]]);
    if (!lat || !lon || is_too_wide(row)) return std::nullopt;
    return Coordinate{*lat, *lon};
}

Coordinate PointFile::point_or_refuse(const CsvRows::Row& row) const {
    if (is_too_wide(row))
        reader_.refuse(row.line(),
                       "the row has more cells than the header; put quotes round a cell that holds the separator");
    const std::optional<Coordinate> at = point(row);
    if (!at) {
        reader_.refuse(row.line(), fmt::format("'{:.40}' and '{:.40}' are not a latitude and a longitude in decimal "
                                               "degrees; correct the row or take it out",
                                               printable(row[columns_[0]]), printable(row[columns_[1]])));
    }
    try {
        check_range(*at);
    } catch (const Error& error) {
        reader_.refuse(row.line(), error.what());
    }
    return *at;
}

std::optional<std::size_t> PointFile::column_called(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(header_, simplified(name), simplified);
        if (found != header_.end()) return static_cast<std::size_t>(found - header_.begin());
    }
    return std::nullopt;
}

std::optional<std::size_t> PointFile::third_column(std::initializer_list<std::string_view> usual) const {
    if (!third_name_) return column_called(usual);
    const std::optional<std::size_t> column = column_called({*third_name_});
    if (!column) reader_.refuse(fmt::format("has no column {}; check --columns", *third_name_));
    return column;
}

NamedPoints read_points(const std::string& path, std::span<const std::string> columns, std::size_t most) {
    PointFile file(path, PointFile::Kind::points, columns);
    const std::optional<std::size_t> label = file.third_column({"id", "name"});
    NamedPoints found;
    while (const std::optional<CsvRows> rows = file.reader().read()) {
        for (std::size_t i = 0; i < rows->size(); ++i) {
            const CsvRows::Row row = (*rows)[i];
            if (found.points.size() == most)
                file.reader().refuse(fmt::format("has more than {} points; split it", with_commas(most)));
            if (label && row[*label].size() > 1000)
                file.reader().refuse(
                    row.line(), "the name is over 1,000 bytes long; shorten it, or name another column with --columns");
            found.points.push_back(file.point_or_refuse(row));
            found.names.push_back(label && !row[*label].empty() ? std::string(row[*label])
                                                                : std::to_string(found.points.size()));
            found.lines.push_back(row.line());
        }
    }
    if (found.points.empty()) file.reader().refuse("has no points below its header");
    return found;
}

}  // namespace osmroute
