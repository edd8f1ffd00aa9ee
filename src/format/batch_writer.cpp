#include "format/batch_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "format/csv_writer.hpp"
#include "format/geojson_parts.hpp"

namespace osmroute {

BatchWriter::BatchWriter(Form form, std::vector<std::string> header) : form_(form), header_(std::move(header)) {
    std::vector<std::string> taken{"status", "distance_m", "duration_s"};
    if (form == Form::csv_with_geometry) taken.emplace_back("geometry");
    for (std::string& name : header_) {
        if (!is_csv()) name = valid_utf8(name);
        while (std::ranges::count(taken, name) > 0) name.insert(0, "input_");
        // The keys of a JSON object must differ too.
        if (!is_csv() || name.starts_with("input_")) taken.push_back(name);
    }
}

std::string BatchWriter::opening() const {
    if (form_ == Form::json) return "[";
    if (form_ == Form::geojson)
        return fmt::format(R"({{"type":"FeatureCollection","attribution":"{}","features":[)", kCredit);
    std::string out;
    for (const std::string& name : header_) {
        append_cell(out, name);
        out += ',';
    }
    return fmt::format("{}{}{}\n", out, kMeasureHeader, form_ == Form::csv ? "" : ",geometry");
}

std::string_view BatchWriter::closing() const { return is_csv() ? "" : (form_ == Form::json ? "\n]\n" : "\n]}\n"); }

/// Cells beyond the header join the last one, so that none is lost and the results stay in their columns.
std::string BatchWriter::last_cell(const CsvRows::Row& row) const {
    std::size_t end = row.size();
    while (end > header_.size() && row[end - 1].empty()) --end;
    std::string cell(row[header_.size() - 1]);
    for (std::size_t column = header_.size(); column < end; ++column) cell.append(",").append(row[column]);
    return cell;
}

void BatchWriter::append(std::string& out, const CsvRows::Row& row, const Measure& measure,
                         std::span<const Coordinate> line) const {
    is_csv() ? append_csv(out, row, measure, line) : append_json(out, row, measure, line);
}

void BatchWriter::append_csv(std::string& out, const CsvRows::Row& row, const Measure& measure,
                             std::span<const Coordinate> line) const {
    for (std::size_t column = 0; column < header_.size(); ++column) {
        append_cell(out, column + 1 == header_.size() && row.size() > header_.size() ? last_cell(row) : row[column]);
        out += ',';
    }
    std::array<char, kLongestMeasure> text{};
    out.append(text.data(), write_measure(text.data(), measure));
    if (form_ == Form::csv_with_geometry) out += line.empty() ? "," : ",\"LINESTRING (";
    for (const Coordinate& at : line) {
        char* end = write_decimal(text.data(), at.lon, 7, Zeros::drop);
        *end++ = ' ';
        out.append(text.data(), write_decimal(end, at.lat, 7, Zeros::drop));
        out += &at == &line.back() ? ")\"" : ", ";
    }
    out += '\n';
}

void BatchWriter::append_json(std::string& out, const CsvRows::Row& row, const Measure& measure,
                              std::span<const Coordinate> line) const {
    JsonWriter json;
    const bool is_ok = measure.status == PairStatus::ok;
    const auto write_cells = [&] {
        for (std::size_t column = 0; column < header_.size(); ++column) {
            json.any_key(header_[column]);
            json.value(valid_utf8(column + 1 == header_.size() ? last_cell(row) : row[column]));
        }
        json.member("status", word_for(measure.status));
        json.member("distance_m", is_ok ? std::optional(Rounded{measure.metres, 1}) : std::nullopt);
        json.member("duration_s", is_ok ? std::optional(Rounded{measure.seconds, 1}) : std::nullopt);
    };
    if (form_ == Form::json) {
        json.object(write_cells);
    } else {
        json.object([&] {
            json.member("type", "Feature");
            json.object("properties", write_cells);
            is_ok ? json.object("geometry", [&] { write_line(json, line); }) : json.member("geometry", std::nullopt);
        });
    }
    out.append(",\n").append(json.text());
}

}  // namespace osmroute
