#pragma once

#include <osmroute/table.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "format/osrm_parts.hpp"

namespace osmroute {

struct TableOutput {
    /// Gets the text in order, with the share of the work that is done.
    std::function<void(std::string_view text, double done)> write;
    /// 1 stays on the calling thread, and 0 uses every core.
    unsigned threads = 1;
    /// If set, may change each row before it is written.
    std::function<void(std::size_t source, std::span<Measure> row)> adjust{};
};

/// A line for each pair, with the names of its two points.
void write_table_csv(const Table& table, std::span<const std::string> source_names,
                     std::span<const std::string> target_names, const TableOutput& output);

/// What OSRM's table response holds. The defaults are the command line's.
struct TableStyle {
    bool durations = true;
    bool distances = true;
    WaypointStyle waypoints{};
    /// If set, writes further members, after the last row.
    std::function<void(JsonWriter&)> write_more{};
};

void write_table_json(const Table& table, const TableOutput& output, const TableStyle& style = {});

}  // namespace osmroute
