#include <algorithm>
#include <cmath>

#include "format/csv_writer.hpp"
#include "format/geojson_area.hpp"
#include "format/point_columns.hpp"
#include "format/trace_file.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "geo/area.hpp"
#include "geo/coordinate.hpp"
#include "import/xml_screening.hpp"
#include "services/speed_file.hpp"

namespace osmroute::fuzz {
namespace {

struct CsvText {
    std::vector<std::vector<std::string>> rows;
    std::vector<std::size_t> lines;

    bool operator==(const CsvText&) const = default;
};

/// The next piece of the text; empty after the last.
std::string_view take_piece(std::string_view& text, std::size_t size) {
    const std::string_view piece = text.substr(0, size);
    text.remove_prefix(piece.size());
    return piece;
}

CsvText parse_csv(std::string_view text, std::size_t piece_size) {
    CsvText found;
    CsvParser parser(',');
    for (bool is_over = false; !is_over;) {
        is_over = text.empty();
        parser.feed(take_piece(text, piece_size));
        const CsvRows rows = parser.take();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            found.lines.push_back(rows[i].line());
            std::vector<std::string>& cells = found.rows.emplace_back();
            for (std::size_t column = 0; column < rows[i].size(); ++column) cells.emplace_back(rows[i][column]);
        }
    }
    return found;
}

void check_lines(const std::vector<std::size_t>& lines, std::string_view text) {
    const auto breaks = std::ranges::count_if(text, [](char c) { return c == '\n' || c == '\r'; });
    require(std::ranges::is_sorted(lines) && (lines.empty() || lines.back() <= static_cast<std::size_t>(breaks) + 1),
            "the lines that are named are in the file, and in order");
}

}  // namespace

void fuzz_csv(std::string_view input) {
    const CsvText whole = parse_csv(input, input.size());
    require(parse_csv(input, 31) == whole, "how a file is cut into pieces makes no difference");
    check_lines(whole.lines, input);

    std::string row = "first,";
    append_cell(row, input);
    const CsvText again = parse_csv(row, row.size());
    require(again.rows.size() == 1 && again.rows[0].size() == 2, "any text is written as one cell");
    const bool is_plain = printable(input) == input && input.find_first_of("=+-@") == std::string_view::npos;
    require(!is_plain || again.rows[0][1] == input, "a cell reads back the same");
}

void fuzz_points(std::string_view input) {
    const MemoryFile file(input);
    for (const std::vector<std::string>& columns : {std::vector<std::string>{}, {"north", "east", "label"}}) {
        accepts(ErrorCode::bad_input, [&] {
            const NamedPoints found = read_points(file.path(), columns, 100);
            require(!found.points.empty() && std::ranges::all_of(found.points, is_on_earth), "points are on the Earth");
            require(found.names.size() == found.points.size() && found.lines.size() == found.points.size(),
                    "each point has a name and a line");
            check_lines(found.lines, input);
        });
    }
    accepts(ErrorCode::bad_input, [&] {
        PointFile pairs(file.path(), PointFile::Kind::pairs, {});
        while (const std::optional<CsvRows> rows = pairs.reader().read()) {
            for (std::size_t i = 0; i < rows->size(); ++i) {
                const Coordinate to = pairs.point((*rows)[i], 1).value_or(Coordinate{});
                require(std::isfinite(to.lat) && std::isfinite(to.lon), "a pair's numbers are finite");
            }
        }
    });
}

void fuzz_speeds(std::string_view input) {
    static const MapFile map = MapFile::open(MemoryFile(town_map({"car"})).path());
    const Roads roads(map);
    accepts(ErrorCode::bad_input, [&] {
        UpdateReport report;
        const std::vector<SegmentSpeed> speeds = read_speeds(MemoryFile(input).path(), roads, report);
        for (std::size_t i = 0; i < speeds.size(); ++i) {
            const SegmentSpeed& speed = speeds[i];
            require(speed.kmh == 0 || (speed.kmh >= 0.1F && speed.kmh <= 400), "a speed is within bounds");
            require(speed.segment <= roads.edges[edge_of(speed.edge)].shape_size, "a speed's segment exists");
            require(
                i == 0 || std::pair(speeds[i - 1].edge, speeds[i - 1].segment) < std::pair(speed.edge, speed.segment),
                "speeds are sorted, with one for a segment");
        }
    });
}

void fuzz_trace(std::string_view input) {
    accepts(ErrorCode::bad_input, [&] {
        const TraceFile trace = read_trace(MemoryFile(input).path(), {});
        require(trace.points.size() >= 2 && (trace.lines.empty() || trace.lines.size() == trace.points.size()),
                "a trace has two points or more, and a line for each or none");
        check_lines(trace.lines, input);
        for (const TracePoint& point : trace.points) {
            require(is_on_earth(point.at), "a trace is on the Earth");
            require(std::isfinite(point.seconds.value_or(0)) && std::isfinite(point.accuracy_metres.value_or(0)),
                    "times and accuracies are finite");
        }
    });
}

void fuzz_area(std::string_view input) {
    std::vector<Polygon> polygons;
    if (!accepts(ErrorCode::bad_input, [&] { polygons = parse_polygons(input, "area.geojson"); })) return;
    require(input.find('\0') == std::string_view::npos, "all of the file is read");
    std::optional<Area> area;
    if (polygons.empty() || !accepts(ErrorCode::bad_request, [&] { area.emplace(polygons); })) return;
    for (const Polygon& polygon : polygons) {
        for (const Ring& ring : polygon) {
            require(ring.size() >= 4 && ring.front() == ring.back() && std::ranges::all_of(ring, is_on_earth),
                    "a ring is closed, and on the Earth");
            require(area->may_be_within(to_point(ring.front()), 0), "an area is near its own corners");
        }
    }
}

void fuzz_osm_xml(std::string_view input) {
    const auto screen = [&](std::size_t piece_size) {
        std::string_view rest = input;
        return screen_xml([&] { return std::string(take_piece(rest, piece_size)); });
    };
    const XmlScreening whole = screen(input.size());
    const XmlScreening pieces = screen(7);
    require(!whole.root.empty() || !whole.syntax_error.empty(), "a file has a root or an error");
    if (whole.root != "osm" || !whole.syntax_error.empty()) return;
    require(pieces.remark == whole.remark && pieces.deleted == whole.deleted,
            "how a file is cut into pieces makes no difference");
}

}  // namespace osmroute::fuzz
