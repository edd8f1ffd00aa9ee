#include "format/map_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "format/plain_text.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {

std::string info_text(const MapInfo& info) {
    const ImportCounts& counts = info.import;
    std::string out = fmt::format("Map of format {}, {:.1f} MB: {}\n", info.format,
                                  static_cast<double>(info.bytes) / 1e6, to_string(info.extent));
    struct Row {
        std::uint64_t count;
        std::string_view one;
        std::string_view many;
        std::string_view rest{};
    };
    const auto section = [&](std::string_view title, std::initializer_list<Row> rows) {
        for (const Row& row : rows) {
            if (row.count == 0) continue;
            out += fmt::format("{:<8}{:>13}  {}{}\n", std::exchange(title, ""), with_commas(row.count),
                               row.count == 1 ? row.one : row.many, row.rest);
        }
    };
    section("Kept", {{counts.ways, "road or ferry", "roads and ferries"},
                     {info.junctions, "junction", "junctions"},
                     {info.edges, "edge", "edges", " between them"},
                     {counts.restrictions, "turn restriction", "turn restrictions"}});
    section(
        "Skipped",
        {{counts.other_ways, "way that is not a road", "ways that are not roads"},
         {counts.missing_nodes, "missing node", "missing nodes",
          " (absent from the input, or without a valid position)"},
         {counts.clipped_ways, "road in part, at its", "roads in part, at their", " missing nodes"},
         {counts.empty_ways, "road", "roads", " with fewer than two nodes in a row"},
         {counts.incomplete_restrictions, "turn restriction", "turn restrictions", " with an absent member"},
         {counts.malformed_restrictions, "turn restriction", "turn restrictions",
          " whose members do not form one turn"},
         {counts.repeated_objects, "further copy of a way or restriction", "further copies of ways and restrictions"}});
    for (const ProfileInfo& profile : info.profiles) {
        out += fmt::format("{:<7} {:>13}  km open; {}, {}, {} on small islands; {}\n", printable(profile.name),
                           with_commas(static_cast<std::uint64_t>(std::llround(profile.open_kilometres))),
                           counted(profile.vertices, "vertex", "vertices"), counted(profile.arcs, "turn", "turns"),
                           counted(profile.island_edges, "edge", "edges"), profile.has_index ? "indexed" : "no index");
        if (profile.unreadable_conditions > 0) {
            out += fmt::format("{:>21}  with a condition that cannot be judged; routes name those that they meet\n",
                               with_commas(profile.unreadable_conditions));
        }
        if (profile.live_speeds > 0)
            out += fmt::format("{:>21}  with a live speed\n", with_commas(profile.live_speeds));
    }
    return out;
}

std::string update_text(const UpdateReport& report) {
    const std::string profiles = printable(fmt::to_string(fmt::join(report.profiles, ", ")));
    if (report.segments == 0) return fmt::format("Restored the profile's speeds for {}.\n", profiles);
    return fmt::format("Updated {}. Segments with a live speed: {}, of which closed: {}\n", profiles,
                       with_commas(report.segments), with_commas(report.closed));
}

std::string skipped_speeds_text(const UpdateReport& report) {
    std::string out;
    const auto list = [&](const UpdateReport::Skipped& skipped, std::string_view one, std::string_view many) {
        if (skipped.count == 0) return;
        out += fmt::format("Skipped {}:\n", counted(skipped.count, one, many));
        for (const std::string& example : skipped.examples) out += fmt::format("  {}\n", printable(example));
        if (skipped.count > skipped.examples.size()) out += "  ...\n";
    };
    list(report.unknown, "unknown segment", "unknown segments");
    list(report.bad, "bad row", "bad rows");
    return out;
}

}  // namespace osmroute
