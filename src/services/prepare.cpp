#include <fmt/format.h>
#include <osmroute/error.hpp>
#include <osmroute/prepare.hpp>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "graph/build_turn_graph.hpp"
#include "import/import.hpp"
#include "index/build_index.hpp"
#include "index/order.hpp"
#include "services/road_map.hpp"

namespace osmroute {
namespace {

struct NamedProfile {
    std::string name;
    std::string toml;
    Profile profile;
};

/// `other_choice` ends the error for an unknown name.
std::string_view find_built_in(std::string_view name, std::string_view other_choice) {
    std::vector<std::string_view> names;
    for (const BuiltInProfile& profile : built_in_profiles()) {
        if (profile.name == name) return profile.toml;
        names.push_back(profile.name);
    }
    throw Error(ErrorCode::bad_profile, fmt::format("there is no built-in profile '{}'; choose from {}{}", name,
                                                    fmt::join(names, ", "), other_choice));
}

NamedProfile load_profile(const std::string& name_or_path) {
    constexpr std::size_t kLargestProfile = 1 << 20;
    const std::filesystem::path path = name_or_path;
    NamedProfile named;
    named.name = lower_case(path.stem().string());
    named.toml = path.has_extension() || path.has_parent_path() ? read_start(path, kLargestProfile)
                                                                : find_built_in(named.name, ", or name a .toml file");
    if (named.toml.size() == kLargestProfile) {
        throw Error(ErrorCode::bad_profile, fmt::format("{} is over 1 MB, too large to be a profile", name_or_path));
    }
    named.profile = parse_profile(named.toml, name_or_path);
    return named;
}

std::vector<NamedProfile> load_profiles(const std::vector<std::string>& names) {
    if (names.empty()) throw Error(ErrorCode::bad_request, "name at least one profile, such as car");
    std::vector<NamedProfile> profiles;
    for (const std::string& name : names) {
        NamedProfile named = load_profile(name);
        const auto same = std::ranges::find(profiles, named.name, &NamedProfile::name);
        if (same == profiles.end()) {
            profiles.push_back(std::move(named));
        } else if (same->toml != named.toml) {
            throw Error(ErrorCode::bad_request,
                        fmt::format("two profiles are called '{}'; a file's name is its profile's name, so rename one",
                                    named.name));
        }
    }
    return profiles;
}

void check_paths(const PrepareOptions& options) {
    if (options.inputs.empty()) throw Error(ErrorCode::bad_request, "name at least one OSM file");
    if (options.output.empty()) throw Error(ErrorCode::bad_request, "name the map to write");
    for (const std::filesystem::path& input : options.inputs) {
        if (std::error_code absent; std::filesystem::equivalent(input, options.output, absent)) {
            throw Error(
                ErrorCode::bad_request,
                fmt::format("{} is both the input and the map; name an OSM file to read, and another file to write",
                            input.string()));
        }
    }
}

/// Each stage maps the file afresh, so that it holds in memory only the sections that it reads.
auto with_graph(const MapWriter& writer, ProfileId id, const auto& work) {
    const MapFile file = writer.written();
    const Network network(file);
    return work(TurnGraph(file, network, id));
}

MapInfo write_map(const PrepareOptions& options, const std::vector<NamedProfile>& profiles) {
    const auto report = [&](const std::string& stage) {
        if (options.progress) options.progress(stage, 0);
    };
    MapWriter writer(options.output);
    std::vector<std::string> keys;
    for (const NamedProfile& named : profiles) std::ranges::move(named.profile.keys(), std::back_inserter(keys));
    import_roads(options, std::move(keys), writer);
    Network::build(writer);
    for (const ProfileId id : IdRange<ProfileId>(profiles.size())) {
        const NamedProfile& named = profiles[raw(id)];
        writer.add(section::kProfileName.of(id), named.name);
        writer.add(section::kProfileText.of(id), named.toml);
        report(fmt::format("Building the turns for {}", named.name));
        build_turn_graph(named.profile, id, writer);
        if (!options.build_index) continue;
        report(fmt::format("Ordering the roads for {}", named.name));
        const Contraction contraction =
            with_graph(writer, id, [](const TurnGraph& graph) { return Contraction(graph, order_edges(graph)); });
        report(fmt::format("Building the index for {}", named.name));
        with_graph(writer, id, [&](const TurnGraph& graph) {
            build_index(graph, contraction, {.label_bytes = options.label_bytes, .owner = id}, writer);
        });
    }
    report("Writing the map");
    writer.commit();
    return RoadMap(writer.written()).info();
}

}  // namespace

MapInfo prepare(const PrepareOptions& options) {
    check_paths(options);
    const std::vector<NamedProfile> profiles = load_profiles(options.profiles);
    return with_threads(options.threads, [&] { return write_map(options, profiles); });
}

std::string_view built_in_profile(std::string_view name) { return find_built_in(name, ""); }

}  // namespace osmroute
