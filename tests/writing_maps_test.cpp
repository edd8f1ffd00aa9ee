#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/file.h>

#include <chrono>
#include <csignal>
#include <future>

#include "base/file.hpp"
#include "support/dice.hpp"
#include "support/random_map.hpp"
#include "support/test_map.hpp"

// Whatever befalls those who write a map, it is whole, and never older than the last one that was finished.
namespace osmroute::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kPrepareOld = "osm-prep -q old.osm -o maps/a.roads";
constexpr const char* kPrepareNew = "osm-prep -q new.osm -o maps/a.roads";
constexpr const char* kSlowDown = "osm-prep -q update maps/a.roads --speeds slow.csv";
constexpr const char* kClose = "osm-prep -q update maps/a.roads --speeds closed.csv";

class WritingMaps : public testing::Test {
  protected:
    WritingMaps() {
        OsmData town = random_map({.side = 14, .has_rules = false});
        const std::vector<std::int64_t> nodes = town.ways.front().nodes;
        folder.write("slow.csv", fmt::format("{},{},5\n", nodes[0], nodes[1]));
        folder.write("closed.csv", fmt::format("{},{},0\n", nodes[0], nodes[1]));
        folder.write("old.osm", town.xml());
        town.ways.pop_back();
        folder.write("new.osm", town.xml());
        std::filesystem::create_directory(folder / "maps");
        old_map = map_after(kPrepareOld);
    }

    Outcome shell(const std::string& line) const { return run_shell(line, {folder.path()}); }
    std::future<Outcome> start(const std::string& line) const {
        return std::async(std::launch::async, [this, line] { return shell(line); });
    }

    /// A hash, which is short enough to print.
    std::size_t map() const { return std::hash<std::string>()(read_file(path)); }
    std::size_t map_after(const std::string& line) const {
        output_of(shell(line));
        return map();
    }
    std::vector<std::string> files() const { return names_in(folder / "maps"); }

    /// Does `work` when all but the last step is done.
    static Progress near_the_end(std::function<void()> work) {
        return [work = std::move(work)](std::string_view stage, double /*done*/) {
            if (stage == "Writing the map") work();
        };
    }

    /// Slows a street down, and gives the rival every chance to overtake.
    void update_against(const std::string& rival) const {
        std::future<Outcome> outcome;
        update_speeds({.map = path, .speeds = folder / "slow.csv", .progress = near_the_end([&] {
                                                                       outcome = start(rival);
                                                                       outcome.wait_for(std::chrono::milliseconds(500));
                                                                   })});
        output_of(outcome.get());
    }

    TempFolder folder;
    std::filesystem::path path = folder / "maps/a.roads";
    std::size_t old_map = 0;
};

TEST_F(WritingMaps, ASignalAtAnyMomentLeavesTheOldMapOrTheNew) {
    const std::string old_bytes = read_file(path);
    Dice dice(1);
    for (const char* command : {kPrepareNew, kSlowDown}) {
        write_file(path, old_bytes);
        const auto began = std::chrono::steady_clock::now();
        const std::size_t new_map = map_after(command);
        const std::chrono::duration<double> whole_run = std::chrono::steady_clock::now() - began;
        for (int round = 0; round < 30; ++round) {
            write_file(path, old_bytes);
            const int signal = std::array{SIGKILL, SIGINT, SIGTERM}[round % 3];
            const double seconds = whole_run.count() * (round + dice.between(0.1, 1)) / 27;
            const int status =
                shell(fmt::format("timeout --foreground --preserve-status -s {} {:f} {}", signal, seconds, command))
                    .status;
            EXPECT_THAT(status, testing::AnyOf(0, 128 + signal));
            EXPECT_THAT(map(), testing::AnyOf(new_map, status == 0 ? new_map : old_map)) << command;
            EXPECT_LE(files().size(), 2U);
        }
        EXPECT_EQ(map_after(command), new_map);
        EXPECT_THAT(files(), ElementsAre("a.roads"));
    }
}

TEST_F(WritingMaps, AKilledWritersFileIsRemovedAndALiveOnesIsNot) {
    for (const char* command : {kPrepareNew, kSlowDown}) {
        folder.write("maps/.osmroute-0000dead.tmp", "half a map");
        folder.write("maps/notes.tmp", "not ours");
        const File live = File::open_to_read(folder.write("maps/.osmroute-000a11fe.tmp", "half a map"));
        ASSERT_EQ(::flock(live.descriptor(), LOCK_EX), 0);
        output_of(shell(command));
        EXPECT_THAT(files(), ElementsAre(".osmroute-000a11fe.tmp", "a.roads", "notes.tmp"));
    }
}

TEST_F(WritingMaps, AFullDiskAtAnyMomentLeavesTheOldMapAndNothingElse) {
    const std::string old_bytes = read_file(path);
    Dice dice(2);
    for (const char* command : {kPrepareNew, kSlowDown}) {
        map_after(command);
        const std::size_t needed = std::filesystem::file_size(path);
        write_file(path, old_bytes);
        for (int round = 0; round < 8; ++round) {
            const std::size_t room =
                round == 0 ? needed - 1 : static_cast<std::size_t>(dice.between(300, static_cast<double>(needed)));
            EXPECT_THAT(refusal_of(2, run_shell(command, {.folder = folder.path(), .largest_file = room})),
                        AllOf(HasSubstr("a.roads"), HasSubstr("space")));
            EXPECT_EQ(map(), old_map);
            EXPECT_THAT(files(), ElementsAre("a.roads"));
        }
    }
    EXPECT_THAT(refusal_of(2, run_shell("osm-prep export maps/a.roads --dimacs maps/x",
                                        {.folder = folder.path(), .largest_file = 1000})),
                HasSubstr("space"));
    EXPECT_THAT(files(), ElementsAre("a.roads"));
}

TEST_F(WritingMaps, AnUpdateNeverBringsBackAnOlderMap) {
    update_against(kPrepareNew);
    const std::size_t outcome = map();
    EXPECT_EQ(outcome, map_after(kPrepareNew));
}

TEST_F(WritingMaps, OfTwoUpdatesTheLaterStands) {
    update_against(kClose);
    const std::size_t outcome = map();
    EXPECT_EQ(outcome, map_after(kClose));
}

TEST_F(WritingMaps, AnUpdateYieldsToAMapThatIsMovedOrCopiedInMeanwhile) {
    for (const std::string tool : {"mv", "cp"}) {
        output_of(shell(fmt::format("{} && osm-prep -q new.osm", kPrepareOld)));
        std::size_t new_map = 0;
        const Progress intrude = near_the_end([&] { new_map = map_after(tool + " new.roads maps/a.roads"); });
        EXPECT_THAT(error_of(ErrorCode::io,
                             [&] { update_speeds({.map = path, .speeds = folder / "slow.csv", .progress = intrude}); }),
                    HasSubstr("changed by another program"));
        EXPECT_EQ(map(), new_map);
        EXPECT_THAT(files(), ElementsAre("a.roads"));
    }
}

TEST_F(WritingMaps, ALongPreparationHoldsNobodyUpAndThenStands) {
    const Progress others = near_the_end([&] {
        EXPECT_NE(map_after(kSlowDown), old_map);
        EXPECT_EQ(map_after(kPrepareOld), old_map);
    });
    prepare({.inputs = {folder / "new.osm"}, .output = path, .progress = others});
    const std::size_t outcome = map();
    EXPECT_EQ(outcome, map_after(kPrepareNew));
}

TEST_F(WritingMaps, ManyAtOnceAllSucceedAsIfInTurn) {
    const std::vector<std::size_t> new_maps{map_after(kPrepareNew), map_after(kSlowDown), map_after(kClose)};
    for (int round = 0; round < 5; ++round) {
        map_after(kPrepareOld);
        std::vector<std::future<Outcome>> writers;
        for (const char* command : {kPrepareNew, kSlowDown, kClose, kPrepareNew, kSlowDown, kClose})
            writers.push_back(start(command));
        for (std::future<Outcome>& writer : writers) {
            Map(path).verify();
            output_of(writer.get());
        }
        EXPECT_THAT(new_maps, testing::Contains(map()));
        EXPECT_THAT(files(), ElementsAre("a.roads"));
    }
}

TEST_F(WritingMaps, ANewMapKeepsTheLinkToTheOldOneAndItsPermissions) {
    output_of(shell("chmod 640 maps/a.roads && ln -s maps/a.roads link.roads"));
    for (const std::string command : {"new.osm -o link.roads", "update link.roads --speeds slow.csv"}) {
        const std::size_t before = map();
        EXPECT_NE(map_after("umask 077 && osm-prep -q " + command), before);
        EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms{0640});
    }
}

}  // namespace
}  // namespace osmroute::test
