#pragma once

#include <osmroute/table.hpp>

#include <span>
#include <string>
#include <vector>

#include "base/csv_reader.hpp"

namespace osmroute {

/// Writes the rows of a batch again, with their results. Threads may share it.
class BatchWriter {
  public:
    enum class Form { csv, csv_with_geometry, json, geojson };

    /// An input column with the name of one of ours gets `input_` in front.
    BatchWriter(Form form, std::vector<std::string> header);

    [[nodiscard]] std::string opening() const;
    [[nodiscard]] std::string_view closing() const;
    /// Each row starts with this, and the first must lose it.
    [[nodiscard]] std::string_view row_separator() const { return is_csv() ? "" : ","; }

    void append(std::string& out, const CsvRows::Row& row, const Measure& measure,
                std::span<const Coordinate> line) const;

  private:
    [[nodiscard]] bool is_csv() const { return form_ == Form::csv || form_ == Form::csv_with_geometry; }
    [[nodiscard]] std::string last_cell(const CsvRows::Row& row) const;
    void append_csv(std::string& out, const CsvRows::Row& row, const Measure& measure,
                    std::span<const Coordinate> line) const;
    void append_json(std::string& out, const CsvRows::Row& row, const Measure& measure,
                     std::span<const Coordinate> line) const;

    Form form_;
    std::vector<std::string> header_;
};

}  // namespace osmroute
