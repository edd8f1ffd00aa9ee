#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "support/caps.hpp"
#include "support/server.hpp"
#include "support/test_map.hpp"

// What may happen to a map, and to the output, while a program is at work.
namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class MapInUse : public testing::Test {
  protected:
    MapInUse() {
        Sketch town("a - b - c - d\n    e - f", "ab bc cd befc");
        prepare_map({folder.write("a.osm", town.data().xml())}, folder / "a.roads");
        prepare_map({folder.write("new.osm", town.ways("bc", "access=no").data().xml())}, folder / "new.roads");
        // More than a pipe and the first read hold, so that the map is open by the time all are written.
        std::string rows;
        for (int row = 0; row < 4000; ++row) rows += "48,11,48,11.004," + std::string(100, 'x') + '\n';
        folder.write("rows", rows);
        folder.write("pairs.csv", "from_lat,from_lon,to_lat,to_lon,note\n" + rows);
        folder.write("points.csv", "lat,lon\n48,11\n48,11.001\n48,11.002\n");
    }

    Outcome shell(const std::string& line) const { return run_shell(line, {folder.path(), {"OSM_ROUTE_MAP=a.roads"}}); }

    Outcome batch_with_midway(const std::string& command) const {
        return shell(fmt::format("(cat pairs.csv; {}; cat rows) 2>/dev/null | osm-route batch -q -", command));
    }

    TempFolder folder;
};

TEST_F(MapInUse, ABatchKeepsItsMapWhenAnotherTakesItsName) {
    const std::string expected = output_of(batch_with_midway("true"));
    folder.write("closed.csv", "98,99,0\n");
    for (const char* command :
         {"osm-prep -q new.osm -o a.roads", "osm-prep -q update --speeds closed.csv", "mv new.roads a.roads"}) {
        EXPECT_TRUE(output_of(batch_with_midway(command)) == expected) << command;
        EXPECT_FALSE(output_of(batch_with_midway("osm-prep -q a.osm")) == expected) << command;
    }
}

TEST_F(MapInUse, ABatchStopsBeforeAWrongRowWhenItsMapIsOverwritten) {
    const std::string expected = output_of(batch_with_midway("cp a.roads sound"));
    for (const char* command : {"cp new.roads a.roads", "truncate -s 0 a.roads", "truncate -s 5000 a.roads",
                                R"(tr '\0' '\177' <sound | dd of=a.roads conv=notrunc)",
                                R"(tr -c '\0' '\0' <sound | dd of=a.roads conv=notrunc)"}) {
        output_of(shell("rm a.roads && cp -p sound a.roads && touch -d yesterday a.roads"));
        const Outcome outcome = batch_with_midway(command);
        EXPECT_TRUE(expected.starts_with(outcome.out)) << command;
        // A sanitizer may be the first to notice.
        if (kIsSanitized && outcome.status == 1) continue;
        EXPECT_EQ(outcome.status, 2) << command << outcome.err;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.roads was overwritten"), HasSubstr("with mv"))) << command;
    }
}

TEST_F(MapInUse, AServerThatUsesItInPlaceTakesUpARenamedMapAndSaysWhenOneIsCut) {
    RunningServer server(folder / "a.roads", "--mmap");
    const std::string route = "/route/v1/car/11,48;11.004,48";
    const auto metres = [&] { return server.ok(route)["routes"][0]["distance"].number(); };
    const double direct = metres();
    std::filesystem::rename(folder / "new.roads", folder / "a.roads");
    wait_until([&] { return metres() > direct; });

    std::filesystem::resize_file(folder / "a.roads", 0);
    const HttpClient client = server.connect();
    client.send_get(route);
    EXPECT_EQ(server.exit_status(), 2);
    EXPECT_THAT(server.log(), AllOf(HasSubstr("cut short"), HasSubstr("with mv")));
}

TEST_F(MapInUse, ACrashThatNoMapExplainsStaysACrash) {
    const Outcome outcome = shell(
        "ulimit -c 0; mkfifo pipe; osm-route batch -q pipe & exec 3>pipe; cat pairs.csv >&3; kill -ABRT $!; wait $!");
    EXPECT_EQ(outcome.status, 128 + SIGABRT);
}

TEST_F(MapInUse, LostOutputIsNeverASuccess) {
    for (const std::string command :
         {"osm-route 48,11 48,11.004", "osm-route nearest 48,11", "osm-route explain 48,11 48,11.004",
          "osm-route batch pairs.csv", "osm-route table points.csv", "osm-route table points.csv --format json",
          "osm-route trip points.csv", "osm-route match points.csv", "osm-route isochrone 48,11 --minutes 1",
          "osm-route --help", "osm-prep info", "osm-prep profile car"}) {
        EXPECT_THAT(refusal_of(2, shell(command + " >/dev/full")), HasSubstr("standard output: No space")) << command;
        EXPECT_THAT(refusal_of(2, shell(command + " >&-")), HasSubstr("standard output")) << command;
        // A pipe whose one reader has gone.
        const std::string unread = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " + command + " >&4";
        EXPECT_THAT(shell(unread).status, testing::AnyOf(128 + SIGPIPE, 2)) << command;
        EXPECT_THAT(refusal_of(2, shell("trap '' PIPE; " + unread)), HasSubstr("Broken pipe")) << command;
    }
    const std::size_t whole = output_of(shell("osm-route batch -q pairs.csv")).size();
    for (const std::size_t room : {whole / 2, whole - 1}) {
        const Outcome outcome =
            run_shell("osm-route batch --map a.roads pairs.csv >out", {.folder = folder.path(), .largest_file = room});
        EXPECT_THAT(refusal_of(2, outcome), HasSubstr("space"));
    }
}

}  // namespace
}  // namespace osmroute::test
