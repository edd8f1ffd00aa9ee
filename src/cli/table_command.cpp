#include <fmt/core.h>
#include <osmroute/map.hpp>

#include "cli/blame_line.hpp"
#include "cli/choose_map.hpp"
#include "cli/console.hpp"
#include "cli/route_arguments.hpp"
#include "format/point_columns.hpp"
#include "format/table_writer.hpp"

namespace osmroute::cli {

void table_command(const RouteArguments& arguments) {
    constexpr std::size_t kMostPoints = 1'000'000;
    arguments.allow_only("--columns");
    const std::vector<std::string>& files = arguments.operands;
    if (files.empty() || files.size() > 2)
        arguments.line.refuse("table takes a CSV file of points, and perhaps another of targets");
    const Format format = arguments.format_among({Format::csv, Format::json});
    const NamedPoints sources = read_points(files.front(), arguments.columns, kMostPoints);
    const NamedPoints targets = files.size() == 1 ? sources : read_points(files.back(), arguments.columns, kMostPoints);
    const Map map(choose_map(arguments.map, sources.points));
    map.verify_checksums();

    const auto place_of = [&](std::size_t point) {
        const bool is_source = point < sources.points.size();
        return fmt::format("{}, line {}", is_source ? files.front() : files.back(),
                           is_source ? sources.lines[point] : targets.lines[point - sources.points.size()]);
    };
    const Table table = blaming_line(
        [&] {
            return map.table({sources.points, targets.points, arguments.options});
        },
        place_of);
    StatusLine status(!arguments.quiet);
    const auto write = [&](std::string_view text, double done) {
        print(text);
        status.show("Routing", done);
    };
    if (format == Format::csv) return write_table_csv(table, sources.names, targets.names, {write, arguments.threads});
    write_table_json(table, {write, arguments.threads});
    print("\n");
}

}  // namespace osmroute::cli
