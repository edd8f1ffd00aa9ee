#include <fmt/core.h>
#include <gmock/gmock.h>
#include <protozero/pbf_writer.hpp>
#include <zlib.h>

#include "base/ids.hpp"
#include "support/caps.hpp"
#include "support/convert.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"

// Each limit of osm-prep gives its refusal with little memory and time, and leaves the map as it was.
namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string repeated(std::string_view part, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += part;
    return text;
}

/// A PBF block that unpacks to 30 MB of padding, which a reader would skip.
std::string padded_block() {
    std::string content;
    protozero::pbf_writer(content).add_bytes(99, std::string(30 << 20, '\0'));
    uLongf size = 1 << 20;
    std::string packed(size, '\0');
    ::compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(content.data()),
               content.size());
    std::string blob;
    protozero::pbf_writer(blob).add_bytes(3, packed.data(), size);
    protozero::pbf_writer(blob).add_uint64(2, content.size());
    std::string header;
    protozero::pbf_writer(header).add_string(1, "OSMData");
    protozero::pbf_writer(header).add_uint64(3, blob.size());
    return std::string(3, '\0') + static_cast<char>(header.size()) + header + blob;
}

/// With that many ways from node 1.
OsmData star(int ways) {
    OsmData data{.nodes = {{1, {48, 11}}}};
    for (int id = 2; id < ways + 2; ++id) {
        data.nodes.push_back({id, moved({48, 11}, id, 100)});
        data.ways.push_back({id, {1, id}, "highway=residential"});
    }
    return data;
}

class InputLimits : public testing::Test {
  protected:
    Outcome osm_prep(const std::string& arguments, rlim_t megabytes = 400, const std::string& source = "true") const {
        const Caps caps(megabytes);
        return run_shell(fmt::format("({}) 2>/dev/null | osm-prep --threads 2 -q {}", source, arguments),
                         {folder.path()});
    }

    std::string refusal(const std::string& arguments, rlim_t megabytes = 400,
                        const std::string& source = "true") const {
        std::string message = refusal_of(2, osm_prep(arguments, megabytes, source));
        EXPECT_TRUE(read_file(folder / "a.roads") == before);
        return message;
    }

    std::string refusal_for(const std::string& content) const {
        folder.write("input", content);
        return refusal("input -o a.roads");
    }

    std::string packed(const std::string& tool, const std::string& text) const {
        folder.write("text", text);
        return output_of(run_shell(tool + " <text", {folder.path()}));
    }

    TempFolder folder;
    Map map = prepare_map({folder.write("a.osm", map_p().data().xml())}, folder / "a.roads");
    std::string before = read_file(folder / "a.roads");
};

TEST_F(InputLimits, OfOptionsAndProfiles) {
    EXPECT_THAT(refusal("a.osm --threads 1025"), HasSubstr("to 1024"));
    EXPECT_THAT(refusal("a.osm --label-memory 250001"), HasSubstr("to 250000"));
    EXPECT_THAT(refusal("a.osm --profile /dev/zero"), HasSubstr("over 1 MB"));
    EXPECT_THAT(refusal("/dev/zero -o a.roads"), HasSubstr("name an .osm.pbf"));
    const std::string truck(built_in_profile("truck"));
    for (const auto& [key, value] : std::vector<std::pair<std::string, int>>{
             {"height", 21}, {"width", 21}, {"length", 201}, {"weight", 501}, {"boarding", 36'001}}) {
        folder.write("own.toml", replaced(truck, '\n' + key + " =", fmt::format("\n{} = {} #", key, value)));
        EXPECT_THAT(refusal("a.osm --profile own.toml"), AllOf(HasSubstr(key), HasSubstr(std::to_string(value - 1))));
    }
    folder.write("own.toml", "travel = " + repeated("[", 500'000));
    EXPECT_THAT(refusal("a.osm --profile own.toml"), HasSubstr("own.toml, line 1"));
}

TEST_F(InputLimits, OfCompressionBombs) {
    const auto says_so = AllOf(HasSubstr("input unpacks to over 200 times"), HasSubstr("unpack it first"));
    // Both formats allow one stream after another, so each of these files unpacks to 10 GB.
    for (const char* tool : {"gzip", "bzip2"}) {
        EXPECT_THAT(refusal_for(packed(tool, "<osm version='0.6'>") +
                                repeated(packed(tool, repeated("<a/>", 250'000)), 10'000)),
                    says_so);
    }
    write_osm(map_p().data(), folder / "a.pbf", "pbf");
    EXPECT_THAT(refusal_for(read_file(folder / "a.pbf") + repeated(padded_block(), 300)), says_so);
}

TEST_F(InputLimits, ARegularGridIsNoBomb) {
    const OsmData grid = grid_map(60, 60);
    for (const char* format : {"pbf", "osm.gz", "osm.bz2"}) {
        write_osm(grid, folder / "grid", format);
        output_of(osm_prep("grid --no-index --profile car"));
    }
}

TEST_F(InputLimits, OfXml) {
    const std::string start = "<osm version='0.6'>";
    EXPECT_THAT(refusal_for(start + repeated("<a>", 2'000'000)), HasSubstr("nested over 100 deep"));
    for (const char* opening : {"<node user='", "<!--", "<remark>"}) {
        EXPECT_THAT(refusal_for(start + opening + std::string(18 << 20, 'x')), HasSubstr("over 16 MB"));
    }
    std::string entities = "<!ENTITY e0 'laugh'>";
    for (int i = 1; i < 12; ++i)
        entities += fmt::format("<!ENTITY e{} '{}'>", i, repeated(fmt::format("&e{};", i - 1), 10));
    EXPECT_THAT(refusal_for("<!DOCTYPE osm [" + entities + "]>" + start + "<remark>&e11;</remark></osm>"),
                HasSubstr("amplification"));
    EXPECT_THAT(refusal_for(map_p().ways("ab", "name=" + std::string(2000, 'x')).data().xml()), HasSubstr("too long"));
}

TEST_F(InputLimits, OfRoadsAtOneNode) {
    for (const int ways : {251, 30'000})
        EXPECT_THAT(refusal_for(star(ways).xml()), HasSubstr("more than 250 roads meet at node 1;"));
    folder.write("star.osm", star(250).xml());
    output_of(osm_prep("star.osm --profile car"));
}

TEST_F(InputLimits, ARestrictionWithTooManyWaysIsSkippedAndCounted) {
    for (const int ways : {250, 251}) {
        OsmData line{.nodes = {{1, {48, 11}}}, .relations = {{1, {}, "type=restriction|restriction=no_straight_on"}}};
        for (int id = 1; id <= ways; ++id) {
            line.nodes.push_back({id + 1, moved({48, 11}, 10 * id, 0)});
            line.ways.push_back({id, {id, id + 1}, "highway=residential"});
            line.relations.front().members.push_back({"way", id, id == 1 ? "from" : (id == ways ? "to" : "via")});
        }
        EXPECT_EQ(TestMap(line).map().info().import.malformed_restrictions, ways > 250 ? 1U : 0U);
    }
}

TEST_F(InputLimits, OfSpeeds) {
    const std::string update = "update a.roads --speeds -";
    EXPECT_THAT(refusal(update, 1000, "yes 97,98,5"), HasSubstr("far more than this map has segments"));
    EXPECT_THAT(refusal(update, 400, R"(echo 97,98,5; yes 1 | tr '\n' 1)"), HasSubstr("longer than 16 MB"));
    EXPECT_THAT(refusal(update, 400, "echo 97,98,401"), HasSubstr("to 400 km/h"));
}

TEST_F(InputLimits, RunningOutOfMemoryIsSaid) {
    if (kIsSanitized) GTEST_SKIP();
    const Outcome outcome = run_shell(
        "ulimit -d 150000; yes 97,98,5 2>/dev/null | osm-prep update --threads 1 --speeds -", {folder.path()});
    EXPECT_THAT(refusal_of(2, outcome), HasSubstr("out of memory"));
    EXPECT_TRUE(read_file(folder / "a.roads") == before);
}

TEST(Ids, TheLastOneIsKeptForNoneAndMoreAreRefused) {
    EXPECT_EQ(checked_id<std::uint32_t>(0xFFFF'FFFE, "turns"), 0xFFFF'FFFE);
    for (const std::size_t count : {std::size_t{0xFFFF'FFFF}, std::size_t{1} << 32}) {
        EXPECT_THAT(error_of(ErrorCode::bad_input, [&] { checked_id<std::uint32_t>(count, "turns"); }),
                    AllOf(HasSubstr(fmt::format("{} turns", count)), HasSubstr("in parts")));
    }
}

}  // namespace
}  // namespace osmroute::test
