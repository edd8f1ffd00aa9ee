#include <fmt/core.h>
#include <osmroute/map.hpp>

#include <chrono>

#include "base/text.hpp"
#include "cli/choose_map.hpp"
#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/programs.hpp"
#include "format/map_report.hpp"
#include "geo/coordinate.hpp"

namespace osmroute::cli {
namespace {

constexpr const char* kUsage =
    R"(  osm-prep FILE... [-o MAP] [--profile P,...]     Build a map from .osm.pbf or .osm files
  osm-prep info MAP                               Show what a map holds
  osm-prep verify MAP                             Check all of a map
  osm-prep export MAP --dimacs PREFIX             Write a profile's graph as PREFIX.gr and PREFIX.co
  osm-prep update MAP --speeds FILE.csv           Give a map live speeds: from_osm_node,to_osm_node,km/h
  osm-prep profile NAME                           Print a built-in profile, to copy and change
)";

struct Arguments {
    std::string output;
    std::vector<std::string> profiles;
    bool no_index = false;
    double label_megabytes = 0;
    unsigned threads = 0;
    bool quiet = false;
    std::string dimacs;
    std::string speeds;
};

/// "Region.OSM.pbf" gives "Region.roads".
std::filesystem::path map_name_for(const std::filesystem::path& input) {
    std::filesystem::path name = input.filename();
    for (const char* suffix : {".gz", ".bz2", ".pbf", ".xml", ".osm"}) {
        if (lower_case(name.extension().string()) == suffix) name = name.stem();
    }
    return name += ".roads";
}

std::string example_command(const MapInfo& info, const std::filesystem::path& map) {
    for (const ProfileInfo& profile : info.profiles) {
        if (profile.example.empty()) continue;
        const bool is_default = profile.name == "car" || info.profiles.size() == 1;
        return fmt::format("\nTry it:\n  osm-route --map {}{} {} {}\n", shell_word(map.string()),
                           is_default ? "" : " --profile " + shell_word(profile.name), to_string(profile.example[0]),
                           to_string(profile.example[1]));
    }
    return "\nNo road here is open to these profiles; prepare the map with others.\n";
}

void build(const CommandLine& line, const Arguments& arguments) {
    line.allow_only("--output --profile --no-index --label-memory --threads --quiet", "building a map");
    const auto start = std::chrono::steady_clock::now();
    PrepareOptions options{
        .inputs = {line.words().begin(), line.words().end()},
        .output = arguments.output.empty() ? map_name_for(line.words().front()).string() : arguments.output,
        .build_index = !arguments.no_index,
        .threads = arguments.threads};
    if (line.has("--label-memory")) options.label_bytes = static_cast<std::uint64_t>(arguments.label_megabytes * 1e6);
    if (!arguments.profiles.empty()) options.profiles = arguments.profiles;
    const MapInfo info = [&] {
        StatusLine status(!arguments.quiet);
        options.progress = [&](std::string_view stage, double done) { status.show(stage, done); };
        return prepare(options);
    }();
    if (arguments.quiet) return;
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    tell(fmt::format("Wrote {} in {:.1f} s\n", printable(options.output.string()), took.count()));
    print(info_text(info) + example_command(info, options.output));
}

std::filesystem::path named_map(const CommandLine& line) {
    if (line.words().size() > 2) line.refuse(fmt::format("{} takes one map", line.words().front()));
    return choose_map_argument(line.words().size() == 2 ? line.words().back() : "");
}

void update(const CommandLine& line, const Arguments& arguments) {
    line.allow_only("--speeds --profile --quiet --threads", "update");
    if (arguments.speeds.empty())
        line.refuse("update needs --speeds FILE.csv; an empty file restores the profile's speeds");
    const UpdateReport report = [&] {
        StatusLine status(!arguments.quiet);
        return update_speeds({named_map(line), arguments.speeds, arguments.profiles, arguments.threads,
                              [&](std::string_view stage, double done) { status.show(stage, done); }});
    }();
    if (!arguments.quiet) print(update_text(report));
    tell(skipped_speeds_text(report));
}

void run(const CommandLine& line, const Arguments& arguments) {
    if (line.words().empty()) line.refuse("name an OSM file, as in: osm-prep region.osm.pbf");
    const std::string& command = line.words().front();
    if (command == "info") {
        line.allow_only("", command);
        print(info_text(Map(named_map(line)).info()));
    } else if (command == "verify") {
        line.allow_only("--quiet --threads", command);
        Map(named_map(line)).verify();
        if (!arguments.quiet) print("The map is sound.\n");
    } else if (command == "export") {
        line.allow_only("--profile --dimacs --quiet --threads", command);
        if (arguments.dimacs.empty()) line.refuse("export needs --dimacs PREFIX");
        if (arguments.profiles.size() > 1) line.refuse("export takes one profile");
        Map(named_map(line))
            .export_dimacs(arguments.profiles.empty() ? "" : arguments.profiles.front(), arguments.dimacs);
    } else if (command == "update") {
        update(line, arguments);
    } else if (command == "profile") {
        line.allow_only("", command);
        if (line.words().size() != 2) line.refuse("profile takes one name: car, bike, foot or truck");
        print(built_in_profile(line.words().back()));
    } else {
        build(line, arguments);
    }
}

}  // namespace

int osm_prep(int argc, const char* const* argv) {
    return run_program("osm-prep", [&] {
        Arguments arguments;
        CommandLine line("osm-prep", "Builds a map for osm-route from OpenStreetMap data.", kUsage);
        line.text("-o,--output", "MAP", arguments.output,
                  "The map to write (default: FILE's name with .roads, in this folder)");
        line.list("--profile", "P,...", "car, bike, foot, truck or your own .toml (default: car,bike,foot)",
                  [&](std::string_view name) { arguments.profiles.emplace_back(name); });
        line.flag("--no-index", arguments.no_index, "Leave the index out; A* then answers alone");
        line.number("--label-memory", "MB", arguments.label_megabytes, 0, 250'000,
                    "The size of each index's labels; more is quicker (default: by the map)");
        line.number("--threads", "N", arguments.threads, 1, 1024, "Threads to use (default: one for each core)");
        line.flag("-q,--quiet", arguments.quiet, "Print errors only");
        line.text("--speeds", "FILE", arguments.speeds, "The speeds for update");
        line.text("--dimacs", "PREFIX", arguments.dimacs, "Where export writes");
        if (line.parse(argc, argv)) run(line, arguments);
    });
}

}  // namespace osmroute::cli
