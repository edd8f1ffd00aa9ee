#include <osmroute/map.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "store/map_file.hpp"

namespace osmroute::fuzz {
namespace {

using layout::Entry;
using layout::Header;

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

std::size_t take_count(std::string_view& text) {
    return static_cast<std::size_t>(std::clamp(parse_number(take_part(text, ' ')).value_or(0), 0.0, 1e9));
}

/// A map in its three parts, which can be changed and given checksums that fit again.
class ForgedMap {
  public:
    explicit ForgedMap(const std::string& map) {
        std::memcpy(&header_, map.data(), sizeof header_);
        table_.resize(header_.section_count);
        front_ = map.substr(0, map.size() - std::span(table_).size_bytes());
        std::memcpy(table_.data(), map.data() + front_.size(), map.size() - front_.size());
        as_written_ = table_;
    }

    /// Any text is some change, so that no mutation is wasted.
    void change(std::string_view line) {
        const std::string_view part = take_part(line, ' ');
        const std::size_t offset = take_count(line);
        const auto set = [&](void* start, std::size_t size) {
            if (size > 0) static_cast<char*>(start)[offset % size] = static_cast<char>(take_count(line));
        };
        if (part == "cut") {
            cut_ = offset % (front_.size() - sizeof header_);
        } else if (part == "header") {
            set(&header_, sizeof header_);
        } else if (part.starts_with('@')) {
            set(&table_[number_of(part.substr(1))], sizeof(Entry));
        } else {
            const Entry& entry = as_written_[number_of(part)];
            set(front_.data() + entry.offset, entry.size);
        }
    }

    void seal_sections() {
        for (Entry& entry : table_) {
            if (entry.offset <= front_.size())
                entry.checksum = layout::checksum(bytes_of(std::string_view(front_).substr(entry.offset, entry.size)));
        }
    }

    void seal_header_and_table() {
        header_.file_size -= cut_;
        const std::string file = bytes();
        const std::size_t table_size = std::min(header_.section_count * sizeof(Entry), file.size());
        header_.table_checksum = layout::checksum(bytes_of(file).last(table_size));
        header_.checksum = layout::checksum(header_);
    }

    [[nodiscard]] std::string bytes() const {
        std::string file = front_.substr(0, front_.size() - cut_);
        std::memcpy(file.data(), &header_, sizeof header_);
        return file.append(reinterpret_cast<const char*>(table_.data()), std::span(table_).size_bytes());
    }

  private:
    [[nodiscard]] std::size_t number_of(std::string_view name) const {
        const auto found = std::ranges::find(as_written_, name, &Entry::label);
        if (found != as_written_.end()) return static_cast<std::size_t>(found - as_written_.begin());
        return std::accumulate(name.begin(), name.end(), std::size_t{0}) % as_written_.size();
    }

    Header header_;
    std::string front_;  // All that is before the table.
    std::size_t cut_ = 0;
    std::vector<Entry> table_;
    std::vector<Entry> as_written_;
};

}  // namespace

void fuzz_map(std::string_view input) {
    static const std::string good = town_map({own_file("seeds/profile/small.toml")});
    ForgedMap forged(good);
    for_each_line(input, [&](std::string_view line) { forged.change(line); });
    const std::string damaged = forged.bytes();
    require(accepts(ErrorCode::bad_map, [&] { MapFile::open(MemoryFile(damaged).path()); }) == (damaged == good),
            "a map opens unless it is damaged");

    ForgedMap checked = forged;
    checked.seal_header_and_table();
    const bool is_sound = accepts(ErrorCode::bad_map, [&] { Map(MemoryFile(checked.bytes()).path()).verify(); });
    require(is_sound || damaged != good, "a good map passes");

    // Opening a large map reads no section's checksum, so it must cope with any sections.
    forged.seal_sections();
    forged.seal_header_and_table();
    accepts(ErrorCode::bad_map,
            [&] { require(!Map(MemoryFile(forged.bytes()).path()).info().profiles.empty(), "a map has a profile"); });
}

}  // namespace osmroute::fuzz
