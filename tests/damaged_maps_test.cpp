#include <gmock/gmock.h>

#include <cstring>
#include <fstream>

#include "geo/coordinate.hpp"
#include "store/map_file.hpp"
#include "support/dice.hpp"
#include "support/test_map.hpp"

namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

template <class T>
std::string bytes_of(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

class DamagedMaps : public testing::Test {
  protected:
    DamagedMaps() {
        std::memcpy(&header, sound.data(), sizeof header);
        const MapFile file = MapFile::open(map.map_file());
        table.assign(file.table().begin(), file.table().end());
    }

    /// Writes the sections of `bytes` after a hole, under `header` and `table` with checksums that fit those two.
    void write_sealed(const std::string& bytes, std::size_t hole = 0) const {
        std::vector<layout::Entry> moved = table;
        for (layout::Entry& entry : moved) entry.offset += hole;
        layout::Header sealed = header;
        sealed.file_size += hole;
        sealed.table_checksum = layout::checksum(std::as_bytes(std::span(moved)));
        sealed.checksum = layout::checksum(sealed);
        std::ofstream file(path, std::ios::binary);
        file << bytes_of<layout::Header>({&sealed, 1});
        file.seekp(static_cast<std::streamoff>(hole), std::ios::cur);
        file << bytes.substr(sizeof sealed, bytes.size() - sizeof sealed - table.size() * sizeof(layout::Entry))
             << bytes_of<layout::Entry>(moved);
    }

    std::string refusal() const {
        return error_of(ErrorCode::bad_map, [&] { const Map opened(path); });
    }
    std::string refusal_for_change(std::size_t place, int bit) const {
        std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
        const auto put = [&](int byte) {
            file.seekp(static_cast<std::streamoff>(place)).put(static_cast<char>(byte)).flush();
        };
        put(sound[place] ^ 1 << bit);
        std::string message = refusal();
        put(sound[place]);
        return message;
    }
    Outcome route() const {
        return run({"osm-route", "--map", path, to_string(map.sketch().at('a')), to_string(map.sketch().at('d'))});
    }

    static constexpr std::size_t kLarge = MapFile::kAlwaysVerifiedBytes;
    const testing::Matcher<std::string> says_damaged =
        AllOf(HasSubstr("a.roads"), HasSubstr("damaged"), HasSubstr("osm-prep"));

    SketchMap map{map_p().restriction("ab b befc", "restriction=no_right_turn")};
    std::string sound = read_file(map.map_file());
    layout::Header header;
    std::vector<layout::Entry> table;
    TempFolder folder;
    std::filesystem::path path = folder.write("a.roads", sound);
};

TEST_F(DamagedMaps, EveryOtherLengthIsRefused) {
    write_file(path, sound + std::string(100, '\0'));
    for (std::size_t size = sound.size() + 100; size-- > 0;) {
        // Every length about the two ends, and between them those where a section might end.
        if (size == sound.size() || (size > 200 && size < sound.size() - 200 && size % layout::kAlignment != 0))
            continue;
        std::filesystem::resize_file(path, size);
        ASSERT_THAT(refusal(), says_damaged) << size;
    }
}

TEST_F(DamagedMaps, AChangeToAnyByteOfTheHeaderOrTheTableIsRefused) {
    const std::size_t table_start = sound.size() - table.size() * sizeof(layout::Entry);
    Dice dice(1);
    for (std::size_t place = 0; place < sound.size(); ++place) {
        if (place == sizeof header) place = table_start;
        ASSERT_THAT(refusal_for_change(place, dice.below(8)), says_damaged) << place;
    }
}

TEST_F(DamagedMaps, AChangeToAnySectionOrItsPaddingIsRefusedByName) {
    Dice dice(2);
    for (const layout::Entry& entry : table) {
        if (entry.size == 0) continue;
        const auto inside = static_cast<std::size_t>(dice.below(static_cast<int>(entry.size)));
        for (const std::size_t place :
             {std::size_t{0}, inside, entry.size - 1, entry.size + layout::padding_after(entry.size) - 1}) {
            ASSERT_THAT(refusal_for_change(entry.offset + place, dice.below(8)),
                        AllOf(says_damaged, HasSubstr(entry.label())))
                << place;
        }
    }
}

TEST_F(DamagedMaps, ATableThatPassesItsChecksumMustStillFitTheFile) {
    const layout::Entry first = table.front();
    for (const auto field : {&layout::Entry::offset, &layout::Entry::size}) {
        for (const std::uint64_t value : {std::uint64_t{sound.size()}, ~std::uint64_t{63}, ~std::uint64_t{0}}) {
            table.front().*field = value;
            write_sealed(sound);
            EXPECT_THAT(refusal(), AllOf(says_damaged, HasSubstr("outside")));
            table.front() = first;
        }
    }
    for (const std::uint32_t count : {0U, header.section_count + 1, ~0U}) {
        header.section_count = count;
        write_sealed(sound);
        EXPECT_THAT(refusal(), says_damaged);
    }
}

TEST_F(DamagedMaps, ANewerFormatIsToldFromDamage) {
    ++header.format;
    write_sealed(sound);
    EXPECT_THAT(refusal_of(2, route()), AllOf(HasSubstr("newer"), HasSubstr("upgrade")));
}

TEST_F(DamagedMaps, EveryCommandRefusesASmallOne) {
    write_file(path, replaced(sound, "befc", "beef"));
    folder.write("points.csv", "lat,lon\n48,11\n48,11.001\n");
    folder.write("pairs.csv", "from_lat,from_lon,to_lat,to_lon\n48,11,48,11.001\n");
    for (const char* command :
         {"osm-route 48,11 48,11.001", "osm-route nearest 48,11", "osm-route explain 48,11 48,11.001",
          "osm-route batch pairs.csv", "osm-route table points.csv", "osm-route trip points.csv",
          "osm-route match points.csv", "osm-route isochrone 48,11 --minutes 1", "osm-prep info", "osm-prep verify",
          "osm-prep export --dimacs x", "osm-prep update --speeds /dev/null"}) {
        EXPECT_THAT(refusal_of(2, run_shell(command, {folder.path()})), says_damaged) << command;
    }
}

TEST_F(DamagedMaps, ALargeOneIsRefusedByVerifyAndUpdateAndCrashesNoRoute) {
    write_sealed(sound, kLarge);
    output_of(route());
    const auto edges = std::ranges::find(table, "edges", &layout::Entry::label);
    write_sealed(sound.replace(edges->offset, edges->size, edges->size, '\x7f'), kLarge);
    for (const char* command : {"osm-prep verify", "osm-prep update --speeds /dev/null"}) {
        EXPECT_THAT(refusal_of(2, run_shell(command, {folder.path()})), AllOf(says_damaged, HasSubstr("'edges'")));
    }
    const Outcome outcome = route();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, says_damaged);

    std::filesystem::resize_file(path, kLarge + sound.size() - 1);
    EXPECT_THAT(refusal(), says_damaged);
}

TEST_F(DamagedMaps, SectionsBeyondFourGigabytesAreNoDamage) {
    write_sealed(sound);
    const std::string expected = output_of(route());
    write_sealed(sound, std::size_t{5} << 30);
    EXPECT_EQ(output_of(route()), expected);
}

}  // namespace
}  // namespace osmroute::test
