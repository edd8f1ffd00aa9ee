#pragma once

#include <osmroute/coordinate.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osmroute {

/// Is told the stage of a long job, and how much of that stage is done, from 0 to 1.
using Progress = std::function<void(std::string_view stage, double done)>;

struct PrepareOptions {
    /// OSM files: PBF, or XML that is plain or compressed with gzip or bzip2. They may overlap.
    std::vector<std::filesystem::path> inputs{};
    std::filesystem::path output{};
    /// Names of built-in profiles, or paths of TOML files.
    std::vector<std::string> profiles{"car", "bike", "foot"};
    bool build_index = true;
    /// The most that each profile's labels may take; more makes queries quicker. The default grows with the map.
    std::optional<std::uint64_t> label_bytes{};
    /// Zero uses every core.
    unsigned threads = 0;
    /// Called on the calling thread.
    Progress progress{};
};

/// What the import kept and what it skipped.
struct ImportCounts {
    std::uint64_t ways = 0;
    std::uint64_t restrictions = 0;
    std::uint64_t other_ways = 0;               ///< Neither highways nor ferries.
    std::uint64_t empty_ways = 0;               ///< Without two neighbouring nodes in the input.
    std::uint64_t clipped_ways = 0;             ///< Kept in part, as some of their nodes are missing.
    std::uint64_t missing_nodes = 0;            ///< Used by a road but absent, or without a valid position.
    std::uint64_t repeated_objects = 0;         ///< Further copies of a way or restriction.
    std::uint64_t incomplete_restrictions = 0;  ///< With an absent member.
    std::uint64_t malformed_restrictions = 0;   ///< With members that do not form one manoeuvre.
};

struct ProfileInfo {
    std::string name;
    double open_kilometres = 0;
    std::uint64_t open_edges = 0;
    std::uint64_t island_edges = 0;  ///< Open, but not part of a large network.
    std::uint64_t vertices = 0;
    std::uint64_t arcs = 0;
    bool has_index = false;
    std::uint64_t unreadable_conditions = 0;  ///< Ways, nodes and restrictions with a condition that cannot be judged.
    std::uint64_t live_speeds = 0;            ///< Segments that the last update gave a speed.
    /// Two points with a route between them; empty if nothing is open.
    std::vector<Coordinate> example{};
};

struct MapInfo {
    std::uint32_t format = 0;
    std::uint64_t bytes = 0;
    Extent extent;
    std::uint64_t junctions = 0;
    std::uint64_t edges = 0;
    ImportCounts import;
    std::vector<ProfileInfo> profiles;
};

/// Builds a map and puts it in place of any older one. If this throws `Error`, the older one is as it was.
MapInfo prepare(const PrepareOptions& options);

struct UpdateOptions {
    std::filesystem::path map{};
    /// CSV: `from_osm_node,to_osm_node,km/h`, with or without a header. A speed of 0 closes the segment.
    std::filesystem::path speeds{};
    /// The profiles that take the speeds. Empty means those that drive, or all if none does.
    std::vector<std::string> profiles{};
    unsigned threads = 0;
    Progress progress{};
};

struct UpdateReport {
    /// Rows that were left out: how many, and the first few.
    struct Skipped {
        std::uint64_t count = 0;
        std::vector<std::string> examples{};
    };

    std::vector<std::string> profiles{};
    std::uint64_t segments = 0;  ///< That have a live speed now.
    std::uint64_t closed = 0;    ///< Of those.
    Skipped unknown{};           ///< Their nodes are not neighbours on any road of the map.
    Skipped bad{};
};

/// Gives a map new live speeds in place of any older ones, and replaces its file in one step. If this throws `Error`,
/// the map is as it was.
UpdateReport update_speeds(const UpdateOptions& options);

/// The TOML text of `car`, `bike`, `foot` or `truck`.
std::string_view built_in_profile(std::string_view name);

}  // namespace osmroute
