#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"

struct csv_parser;

namespace osmroute {

/// Some rows of a CSV file. Rows with nothing in them are left out.
class CsvRows {
  public:
    class Row {
      public:
        Row(const CsvRows& rows, std::size_t number)
            : rows_(rows),
              first_(rows.first_fields_[number]),
              end_(rows.first_fields_[number + 1]),
              line_(rows.lines_[number]) {}

        [[nodiscard]] std::size_t size() const { return end_ - first_; }
        /// Empty past the end of the row.
        std::string_view operator[](std::size_t column) const {
            if (column >= size()) return {};
            const std::uint32_t* const starts = rows_.field_starts_.data() + first_ + column;
            return {rows_.text_.data() + starts[0], starts[1] - starts[0]};
        }
        [[nodiscard]] std::size_t line() const { return line_; }

      private:
        const CsvRows& rows_;
        std::size_t first_;
        std::size_t end_;
        std::size_t line_;
    };

    [[nodiscard]] std::size_t size() const { return lines_.size(); }
    Row operator[](std::size_t number) const { return {*this, number}; }

  private:
    friend class CsvParser;

    std::string text_;
    std::vector<std::uint32_t> field_starts_{0};
    std::vector<std::uint32_t> first_fields_{0};
    std::vector<std::size_t> lines_;
};

/// libcsv, fed a piece at a time.
class CsvParser {
  public:
    explicit CsvParser(char separator);
    CsvParser(const CsvParser&) = delete;
    CsvParser& operator=(const CsvParser&) = delete;
    ~CsvParser();

    /// An empty piece ends the text.
    void feed(std::string_view piece);
    /// The rows that are complete so far, and not yet taken.
    CsvRows take();
    /// Leaves out the rows that start before this line.
    void skip_to(std::size_t line) { first_wanted_line_ = line; }

    /// The line on which the unfinished row started.
    [[nodiscard]] std::size_t line() const { return row_line_; }
    [[nodiscard]] bool ended_inside_quotes() const { return ended_inside_quotes_; }

  private:
    void add_field(std::string_view field);
    void end_row(int last_character);

    std::unique_ptr<csv_parser> parser_;
    CsvRows rows_;
    std::size_t line_ = 1;
    std::size_t row_line_ = 1;
    std::size_t first_wanted_line_ = 0;
    bool follows_return_ = false;
    bool ended_inside_quotes_ = false;
};

/// A CSV file as people save it, read a block at a time.
class CsvReader {
  public:
    /// Says how well a row serves as the first one of the table: 0 not at all, and the higher the better.
    using HeaderTest = std::function<int(const CsvRows::Row&)>;

    /// "-" is standard input. The separator is whichever gives the best header near the top; what is above that row
    /// is a title, and is passed over.
    CsvReader(const std::string& path, const HeaderTest& test, bool header_is_data = false);

    /// The row that tested best, or the first if none passed.
    [[nodiscard]] CsvRows::Row header() const { return top_[header_]; }
    [[nodiscard]] bool is_empty() const { return top_.size() == 0; }

    /// The next rows below the header, perhaps none; nothing after the last.
    std::optional<CsvRows> read();

    /// From 0 to 1; 0 for a pipe.
    [[nodiscard]] double share_read() const;

    [[noreturn]] void refuse(std::string_view problem) const;
    [[noreturn]] void refuse(std::size_t line, std::string_view problem) const;

  private:
    void fill();

    std::string name_;
    File file_;
    std::size_t file_size_ = 0;
    std::size_t bytes_read_ = 0;
    std::size_t bytes_in_row_ = 0;
    std::string piece_;
    bool has_piece_ = false;
    bool is_over_ = false;
    CsvRows top_;
    std::size_t header_ = 0;
    std::optional<CsvParser> parser_;
};

/// A number with a decimal point or a decimal comma.
std::optional<double> parse_cell_number(std::string_view cell);

}  // namespace osmroute
