#pragma once

#include <osmroute/coordinate.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/csv_reader.hpp"

namespace osmroute {

/// A CSV file with a point in each row, or a pair of them.
class PointFile {
  public:
    enum class Kind { points, pairs };

    /// `names` are the columns to read, if they do not have usual names; points may have a third. Throws if the header
    /// lacks one, or could be read in two ways.
    PointFile(const std::string& path, Kind kind, std::span<const std::string> names);

    [[nodiscard]] CsvReader& reader() { return reader_; }
    [[nodiscard]] const std::vector<std::string>& header() const { return header_; }

    /// The row's first or second point; nothing if the row does not hold one there.
    [[nodiscard]] std::optional<Coordinate> point(const CsvRows::Row& row, std::size_t which = 0) const;

    /// The same, with an error that names the line and the cause.
    [[nodiscard]] Coordinate point_or_refuse(const CsvRows::Row& row) const;

    /// Whether the row has cells beyond the header's, so that its columns cannot be trusted.
    [[nodiscard]] bool is_too_wide(const CsvRows::Row& row) const;

    /// The first column with one of these names, in lower case and without punctuation.
    [[nodiscard]] std::optional<std::size_t> column_called(std::initializer_list<std::string_view> names) const;

    /// The column that was named third, which must exist; if none was, the first with one of the usual names.
    [[nodiscard]] std::optional<std::size_t> third_column(std::initializer_list<std::string_view> usual) const;

  private:
    CsvReader reader_;
    std::vector<std::string> header_;
    std::vector<std::size_t> columns_;  // Latitude, longitude, and again for a pair.
    std::optional<std::string> third_name_;
};

struct NamedPoints {
    std::vector<Coordinate> points;
    /// From the column `id` or `name`, else the points' numbers.
    std::vector<std::string> names;
    std::vector<std::size_t> lines;
};

/// `columns` is empty, or names the latitude, the longitude and perhaps the name.
NamedPoints read_points(const std::string& path, std::span<const std::string> columns, std::size_t most);

}  // namespace osmroute
