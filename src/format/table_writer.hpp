#pragma once

#include <osmroute/table.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>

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

/// The members `durations` and `distances` of OSRM's table response, each followed by a comma.
void write_table_matrices(const Table& table, bool with_durations, bool with_distances, const TableOutput& output);

/// OSRM's table response.
void write_table_json(const Table& table, const TableOutput& output);

}  // namespace osmroute
