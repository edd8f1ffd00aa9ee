#include "format/csv_writer.hpp"

#include <array>

#include "base/csv_reader.hpp"
#include "base/text.hpp"

namespace osmroute {

void append_cell(std::string& out, std::string_view cell) {
    // A semicolon or a tab separates cells for some readers, so they are quoted too.
    static constexpr auto kIsSpecial = [] {
        std::array<bool, 256> is_special{};
        for (std::size_t c = 0; c < is_special.size(); ++c)
            is_special[c] = c < ' ' || c == ',' || c == ';' || c == '"' || c == 0x7F;
        return is_special;
    }();
    const std::string_view body = trimmed(cell);
    const bool starts_formula = !body.empty() && std::string_view("=+-@").find(body.front()) != std::string_view::npos;
    const bool needs_guard =
        (starts_formula || cell.starts_with('\t') || cell.starts_with('\r')) && !parse_cell_number(cell);
    bool needs_quotes = body.size() != cell.size();
    for (const char c : cell) needs_quotes |= kIsSpecial[static_cast<unsigned char>(c)];

    if (needs_quotes) out += '"';
    if (needs_guard) out += '\'';
    if (!needs_quotes) {
        out += cell;
        return;
    }
    for (const char c : cell) {
        const bool is_control =
            (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0x7F;
        out +=
            is_control ? std::string_view("\uFFFD") : (c == '"' ? std::string_view(R"("")") : std::string_view(&c, 1));
    }
    out += '"';
}

}  // namespace osmroute
