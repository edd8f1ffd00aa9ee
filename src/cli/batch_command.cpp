#include <fmt/core.h>
#include <osmroute/map.hpp>

#include <array>
#include <cmath>
#include <optional>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/batch_writer.hpp"
#include "format/plain_text.hpp"
#include "format/point_columns.hpp"
#include "geo/coordinate.hpp"

namespace osmroute::cli {
namespace {

struct Failure {
    std::size_t line;
    Pair pair;
};

struct Done {
    std::string text{};
    std::array<std::uint64_t, Words<PairStatus>::kAll.size()> counts{};
    std::array<std::optional<Failure>, Words<PairStatus>::kAll.size()> firsts{};
    double share_read = 0;
};

struct Block {
    CsvRows rows;
    double share_read = 0;
};

std::vector<Pair> pairs_of(const PointFile& file, const CsvRows& rows) {
    constexpr Coordinate kUnreadable{NAN, NAN};
    std::vector<Pair> pairs(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        pairs[i] = {file.point(rows[i], 0).value_or(kUnreadable), file.point(rows[i], 1).value_or(kUnreadable)};
    return pairs;
}

Map map_for(const RouteArguments& arguments, std::span<const Pair> pairs) {
    const auto usable =
        std::ranges::find_if(pairs, [](const Pair& pair) { return is_on_earth(pair.from) && is_on_earth(pair.to); });
    Map map(choose_map(arguments.map,
                       usable == pairs.end() ? std::vector<Coordinate>{} : std::vector{usable->from, usable->to}));
    map.verify_checksums();
    return map;
}

BatchWriter::Form form_of(const RouteArguments& arguments) {
    const Format format = arguments.format_among({Format::csv, Format::json, Format::geojson});
    if (format == Format::json && arguments.geometry)
        arguments.line.refuse("for geometry in JSON, use --format geojson");
    if (format == Format::csv)
        return arguments.geometry ? BatchWriter::Form::csv_with_geometry : BatchWriter::Form::csv;
    return format == Format::json ? BatchWriter::Form::json : BatchWriter::Form::geojson;
}

void tell_counts(const Map& map, const Options& options, const Done& all) {
    std::string counts;
    std::uint64_t rows = 0;
    for (std::size_t status = 0; status < all.counts.size(); ++status) {
        rows += all.counts[status];
        if (status > 0 && all.counts[status] == 0) continue;
        counts += fmt::format("{}{} {}", status == 0 ? "" : ", ", with_commas(all.counts[status]),
                              Words<PairStatus>::kAll[status]);
        if (const std::optional<Failure>& first = all.firsts[status]; status > 0 && first)
            counts += fmt::format(" (first on line {})", first->line);
    }
    tell(fmt::format("{}: {}\n", counted(rows, "row", "rows"), counts));
    // A whole file of these often has one cause, such as swapped columns, which the route's error names.
    if (const std::optional<Failure>& off_road = all.firsts[static_cast<std::size_t>(PairStatus::no_road)]) {
        try {
            static_cast<void>(map.route({{off_road->pair.from, off_road->pair.to}, options}));
        } catch (const Error& error) {
            tell(fmt::format("Line {}: {}\n", off_road->line, printable(error.what())));
        }
    }
}

}  // namespace

void batch_command(const RouteArguments& arguments) {
    arguments.allow_only("--columns --geometry");
    if (arguments.operands.size() != 1) arguments.line.refuse("batch takes one CSV file, or - for standard input");
    const BatchWriter::Form form = form_of(arguments);
    const bool with_lines = form == BatchWriter::Form::csv_with_geometry || form == BatchWriter::Form::geojson;
    PointFile file(arguments.operands.front(), PointFile::Kind::pairs, arguments.columns);
    std::optional<CsvRows> first_rows = file.reader().read();
    const Map map = map_for(arguments, pairs_of(file, first_rows.value_or(CsvRows{})));
    // Whatever is wrong with the options shows before any output.
    static_cast<void>(map.batch({}, arguments.options));
    const BatchWriter writer(form, file.header());
    print(writer.opening());

    const auto read_block = [&]() -> std::optional<Block> {
        std::optional<CsvRows> rows = first_rows ? std::exchange(first_rows, std::nullopt) : file.reader().read();
        return rows ? std::optional(Block{std::move(*rows), file.reader().share_read()}) : std::nullopt;
    };
    const auto answer = [&](const Block& block) {
        const std::vector<Pair> pairs = pairs_of(file, block.rows);
        std::vector<std::vector<Coordinate>> lines;
        const std::vector<Measure> measures = map.batch(pairs, arguments.options, 1, with_lines ? &lines : nullptr);
        Done done{.share_read = block.share_read};
        done.text.reserve(80 * pairs.size());
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            writer.append(done.text, block.rows[i], measures[i], with_lines ? lines[i] : std::span<const Coordinate>{});
            const auto status = static_cast<std::size_t>(measures[i].status);
            if (done.counts[status]++ == 0) done.firsts[status] = {block.rows[i].line(), pairs[i]};
        }
        return done;
    };
    Done all;
    std::uint64_t rows = 0;
    {
        StatusLine status_line(!arguments.quiet);
        stream_in_order<Block>(arguments.threads, read_block, answer, [&](const Done& done) {
            if (done.text.empty()) return;
            print(std::string_view(done.text).substr(rows == 0 ? writer.row_separator().size() : 0));
            for (std::size_t status = 0; status < all.counts.size(); ++status) {
                if (!all.firsts[status]) all.firsts[status] = done.firsts[status];
                all.counts[status] += done.counts[status];
                rows += done.counts[status];
            }
            status_line.show("Routing", done.share_read, with_commas(rows) + " rows");
        });
    }
    print(writer.closing());
    if (!arguments.quiet) tell_counts(map, arguments.options, all);
}

}  // namespace osmroute::cli
