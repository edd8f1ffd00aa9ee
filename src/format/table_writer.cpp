#include "format/table_writer.hpp"

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "base/parallel.hpp"
#include "base/uninitialized.hpp"
#include "format/csv_writer.hpp"

namespace osmroute {
namespace {

/// Text that is written straight into room made beforehand.
class Text {
  public:
    char* room_for(std::size_t size) {
        if (size_ + size > bytes_.size()) bytes_.resize(std::max(2 * bytes_.size(), size_ + size));
        return bytes_.data() + size_;
    }
    void end_at(const char* end) { size_ = static_cast<std::size_t>(end - bytes_.data()); }
    [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

  private:
    UninitializedVector<char> bytes_;
    std::size_t size_ = 0;
};

struct Block {
    std::size_t end_row = 0;
    std::array<Text, 2> texts;
};

/// Calls `write_row(source, row, block)` for each row, and `use(block)` for blocks of rows in order.
void for_each_block(const Table& table, const TableOutput& output, const auto& write_row, const auto& use) {
    constexpr std::size_t kCellsPerBlock = 8192;
    const std::size_t rows_per_block = kCellsPerBlock / table.target_count() + 1;
    const auto fill = [&](std::size_t first) {
        Block block{std::min(first + rows_per_block, table.source_count()), {}};
        std::vector<Measure> row(table.target_count());
        for (std::size_t source = first; source < block.end_row; ++source) {
            table.row(source, row);
            if (output.adjust) output.adjust(source, row);
            write_row(source, row, block);
        }
        return block;
    };
    std::size_t first = 0;
    const auto next_first = [&] {
        return first < table.source_count() ? std::optional(std::exchange(first, first + rows_per_block))
                                            : std::nullopt;
    };
    if (output.threads != 1) return stream_in_order<std::size_t>(output.threads, next_first, fill, use);
    while (const std::optional<std::size_t> start = next_first()) use(fill(*start));
}

double share_done(const Table& table, const Block& block) {
    return static_cast<double>(block.end_row) / static_cast<double>(table.source_count());
}

void write_matrix_row(std::size_t source, std::span<const Measure> row, double Measure::*value, std::size_t rows_left,
                      Text& text) {
    // A stored length or duration has at most twelve characters. Room for the whole block spares copying it.
    char* out = text.room_for(rows_left * (14 * row.size() + kLongestDecimal));
    if (source > 0) *out++ = ',';
    char separator = '[';
    for (const Measure& measure : row) {
        *out++ = std::exchange(separator, ',');
        out = measure.status == PairStatus::ok ? write_tenths(out, std::min(measure.*value, 1e10))
                                               : std::copy_n("null", 4, out);
    }
    *out++ = ']';
    text.end_at(out);
}

std::vector<std::string> as_cells(std::span<const std::string> names) {
    std::vector<std::string> cells(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        append_cell(cells[i], names[i]);
        cells[i] += ',';
    }
    return cells;
}

}  // namespace

void write_table_csv(const Table& table, std::span<const std::string> source_names,
                     std::span<const std::string> target_names, const TableOutput& output) {
    const std::vector<std::string> sources = as_cells(source_names);
    const std::vector<std::string> targets = as_cells(target_names);
    output.write("from,to," + std::string(kMeasureHeader) + '\n', 0);
    const auto write_row = [&](std::size_t source, std::span<const Measure> row, Block& block) {
        Text& text = block.texts[0];
        for (std::size_t target = 0; target < row.size(); ++target) {
            char* out = text.room_for(sources[source].size() + targets[target].size() + kLongestMeasure + 1);
            for (const std::string* name : {&sources[source], &targets[target]}) out += name->copy(out, name->size());
            out = write_measure(out, row[target]);
            *out++ = '\n';
            text.end_at(out);
        }
    };
    for_each_block(table, output, write_row,
                   [&](const Block& block) { output.write(block.texts[0].view(), share_done(table, block)); });
}

namespace {

void write_table_matrices(const Table& table, bool with_durations, bool with_distances, const TableOutput& output) {
    // The second matrix of a small table waits in memory. A large table is worked out twice instead.
    constexpr std::size_t kMostWaitingCells = 1 << 22;
    const bool in_one_pass =
        with_durations && with_distances && table.source_count() * table.target_count() <= kMostWaitingCells;
    std::vector<Text> waiting;
    const auto write_matrix = [&](std::string_view opening, double Measure::*value) {
        output.write(opening, 0);
        const auto write_row = [&](std::size_t source, std::span<const Measure> row, Block& block) {
            write_matrix_row(source, row, value, block.end_row - source, block.texts[0]);
            if (in_one_pass) write_matrix_row(source, row, &Measure::metres, block.end_row - source, block.texts[1]);
        };
        for_each_block(table, output, write_row, [&](Block&& block) {
            output.write(block.texts[0].view(), share_done(table, block));
            if (in_one_pass) waiting.push_back(std::move(block.texts[1]));
        });
        output.write("]", 1);
    };
    if (with_durations) write_matrix(R"(,"durations":[)", &Measure::seconds);
    if (with_distances && !in_one_pass) write_matrix(R"(,"distances":[)", &Measure::metres);
    if (!in_one_pass) return;
    output.write(R"(,"distances":[)", 1);
    for (const Text& text : waiting) output.write(text.view(), 1);
    output.write("]", 1);
}

}  // namespace

void write_table_json(const Table& table, const TableOutput& output, const TableStyle& style) {
    output.write(R"({"code":"Ok")", 0);
    write_table_matrices(table, style.durations, style.distances, output);
    JsonWriter json;
    json.resume_object([&] {
        const auto write_points = [&](std::string_view name, std::size_t count,
                                      Waypoint (Table::*point)(std::size_t) const) {
            std::vector<Waypoint> points(style.waypoints.are_skipped ? 0 : count);
            for (std::size_t i = 0; i < points.size(); ++i) points[i] = (table.*point)(i);
            write_waypoints(json, name, points, style.waypoints);
        };
        write_points("sources", table.source_count(), &Table::source);
        write_points("destinations", table.target_count(), &Table::target);
        if (style.write_more) style.write_more(json);
    });
    output.write(json.text(), 1);
}

}  // namespace osmroute
