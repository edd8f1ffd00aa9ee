#include "base/csv_reader.hpp"

#include <csv.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace osmroute {
namespace {

constexpr std::size_t kPieceBytes = 1 << 17;
constexpr std::size_t kTopBytes = 1 << 16;  // Where the header is looked for.
constexpr std::size_t kLongestRow = 16 << 20;
constexpr std::size_t kMostTitleRows = 50;

}  // namespace

CsvParser::CsvParser(char separator) : parser_(std::make_unique<csv_parser>()) {
    csv_init(parser_.get(), CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    csv_set_blk_size(parser_.get(), 1 << 16);
}

CsvParser::~CsvParser() { csv_free(parser_.get()); }

void CsvParser::feed(std::string_view piece) {
    const auto on_field = [](void* text, std::size_t size, void* self) {
        static_cast<CsvParser*>(self)->add_field({static_cast<char*>(text), size});
    };
    const auto on_row = [](int last, void* self) { static_cast<CsvParser*>(self)->end_row(last); };
    if (!piece.empty()) {
        if (csv_parse(parser_.get(), piece.data(), piece.size(), on_field, on_row, this) != piece.size())
            throw std::bad_alloc();
        return;
    }
    csv_set_opts(parser_.get(), CSV_STRICT | CSV_STRICT_FINI);
    ended_inside_quotes_ = csv_fini(parser_.get(), on_field, on_row, this) != 0;
}

void CsvParser::add_field(std::string_view field) {
    line_ += static_cast<std::size_t>(std::ranges::count(field, '\n'));
    follows_return_ = false;
    rows_.text_ += field;
    rows_.field_starts_.push_back(static_cast<std::uint32_t>(rows_.text_.size()));
}

void CsvParser::end_row(int last_character) {
    const std::uint32_t first = rows_.first_fields_.back();
    if (row_line_ >= first_wanted_line_ && rows_.field_starts_[first] != rows_.text_.size()) {
        rows_.first_fields_.push_back(static_cast<std::uint32_t>(rows_.field_starts_.size() - 1));
        rows_.lines_.push_back(row_line_);
    } else {
        rows_.field_starts_.resize(first + 1);
        rows_.text_.resize(rows_.field_starts_.back());
    }
    if (!std::exchange(follows_return_, last_character == '\r') || last_character != '\n') ++line_;
    row_line_ = line_;
}

CsvRows CsvParser::take() {
    CsvRows rest;
    const std::uint32_t first = rows_.first_fields_.back();
    const std::uint32_t offset = rows_.field_starts_[first];
    rest.text_.reserve(kPieceBytes);
    rest.text_.assign(rows_.text_, offset);
    for (const std::uint32_t start : std::span(rows_.field_starts_).subspan(first + 1))
        rest.field_starts_.push_back(start - offset);
    return std::exchange(rows_, std::move(rest));
}

CsvReader::CsvReader(const std::string& path, const HeaderTest& test, bool header_is_data)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? File(::dup(STDIN_FILENO)) : File::open_to_read(path)) {
    struct stat status {};
    if (::fstat(file_.descriptor(), &status) == 0 && S_ISREG(status.st_mode))
        file_size_ = static_cast<std::size_t>(status.st_size);
    fill();
    if (piece_.starts_with("\xEF\xBB\xBF")) piece_.erase(0, 3);
    if (piece_.starts_with("PK\3\4")) refuse("is a spreadsheet or a ZIP archive; save it as CSV");
    if (piece_.find('\0') != std::string::npos)
        refuse("is not text in UTF-8 (UTF-16, perhaps); save it as \"CSV UTF-8\"");

    const bool is_short = piece_.size() <= kTopBytes;
    int best = -1;
    char separator = ',';
    for (const char candidate : {',', ';', '\t', '|'}) {
        CsvParser parser(candidate);
        parser.feed(std::string_view(piece_).substr(0, kTopBytes));
        if (is_short) parser.feed({});
        const CsvRows rows = parser.take();
        for (std::size_t row = 0; row < std::min(rows.size(), kMostTitleRows); ++row) {
            const int score = test(rows[row]);
            const bool is_wider = score == 0 && best == 0 && row == 0 && rows[row].size() > header().size();
            if (score <= best && !is_wider) continue;
            best = score;
            separator = candidate;
            top_ = rows;
            header_ = row;
        }
    }
    if (is_empty() && !is_short) refuse("has no whole row in its first 64 KB; check that it is CSV");
    parser_.emplace(separator);
    if (!is_empty()) parser_->skip_to(header().line() + (header_is_data ? 0 : 1));
}

void CsvReader::fill() {
    piece_.resize(kPieceBytes);
    std::size_t size = 0;
    for (std::size_t count = 1; count > 0 && size < piece_.size(); size += count)
        count = file_.read(std::span(piece_).subspan(size), name_);
    piece_.resize(size);
    bytes_read_ += size;
    has_piece_ = true;
}

std::optional<CsvRows> CsvReader::read() {
    if (is_over_) return std::nullopt;
    if (!has_piece_) fill();
    has_piece_ = false;
    is_over_ = piece_.empty();
    const std::size_t line_before = parser_->line();
    parser_->feed(piece_);
    bytes_in_row_ = parser_->line() == line_before ? bytes_in_row_ + piece_.size() : 0;
    if (parser_->ended_inside_quotes())
        refuse(parser_->line(), "a quote opens and never closes; close it or take it out");
    if (bytes_in_row_ > kLongestRow)
        refuse(parser_->line(), "the row is longer than 16 MB; look for a quote that never closes");
    // Taking copies the unfinished row, so a long one is left alone until it ends.
    return bytes_in_row_ > 0 ? CsvRows{} : parser_->take();
}

double CsvReader::share_read() const {
    return file_size_ == 0 ? 0 : static_cast<double>(bytes_read_) / static_cast<double>(file_size_);
}

void CsvReader::refuse(std::string_view problem) const {
    throw Error(ErrorCode::bad_input, fmt::format("{} {}", name_, problem));
}

void CsvReader::refuse(std::size_t line, std::string_view problem) const {
    throw Error(ErrorCode::bad_input, fmt::format("{}, line {}: {}", name_, line, problem));
}

std::optional<double> parse_cell_number(std::string_view cell) {
    if (const std::optional<double> number = parse_number(cell)) return number;
    if (cell.size() > 64) return std::nullopt;
    std::string text(trimmed(cell));
    constexpr std::string_view kMinusSign = "−";
    if (text.starts_with(kMinusSign)) text.replace(0, kMinusSign.size(), "-");
    std::ranges::replace(text, ',', '.');
    return parse_number(text);
}

}  // namespace osmroute
