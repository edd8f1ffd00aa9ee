#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <osmroute/prepare.hpp>
#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "base/file_lock.hpp"
#include "base/parallel.hpp"
#include "graph/build_turn_graph.hpp"
#include "index/build_index.hpp"
#include "index/order.hpp"
#include "services/road_map.hpp"
#include "services/speed_file.hpp"

namespace osmroute {
namespace {

std::vector<const ProfileMap*> profiles_to_update(const RoadMap& map, const std::vector<std::string>& names) {
    const auto drives = [](const ProfileMap& profile) { return profile.graph().summary.travel == Travel::driving; };
    std::vector<const ProfileMap*> chosen(names.size());
    std::ranges::transform(names, chosen.begin(), [&](const std::string& name) { return &map.profile(name); });
    for (const ProfileMap& profile : map.profiles()) {
        if (names.empty() && (drives(profile) || std::ranges::none_of(map.profiles(), drives)))
            chosen.push_back(&profile);
    }
    return chosen;
}

bool have_same_turns(const TurnGraph& a, const TurnGraph& b) {
    return std::ranges::equal(a.vertices, b.vertices, {}, &SearchVertex::first_out, &SearchVertex::first_out) &&
           std::ranges::equal(a.arcs_out, b.arcs_out, {}, &Arc::other_end, &Arc::other_end);
}

void rebuild(const ProfileMap& old, std::span<const SegmentSpeed> speeds, MapWriter& writer) {
    const ProfileId id = old.graph().profile;
    writer.add(section::kProfileName.of(id), old.name());
    writer.add(section::kProfileText.of(id), old.toml());
    if (!speeds.empty()) writer.add(section::kSpeeds.of(id), speeds);
    if (old.index() == nullptr) return build_turn_graph(old.profile(), id, writer);
    // Speeds change no turn unless they close a road, so the old graph is contracted while the new one is built.
    const TurnGraph& before = old.graph();
    const bool expects_same_turns =
        before.summary.has_shut_edges == 0 && std::ranges::count(speeds, 0.F, &SegmentSpeed::kmh) == 0;
    std::vector<EdgeId> order;
    std::optional<Contraction> contraction;
    tbb::parallel_invoke([&] { build_turn_graph(old.profile(), id, writer); },
                         [&] {
                             order = order_of(*old.index());
                             if (expects_same_turns) contraction.emplace(before, order);
                         });
    const MapFile file = writer.written();
    const TurnGraph graph(file, before.network, id);
    // A release that reads tags differently may change even the vertices.
    const bool has_same_vertices = std::ranges::equal(graph.first_vertex, before.first_vertex);
    if (!has_same_vertices) order = order_edges(graph);
    if (!contraction || !has_same_vertices || !have_same_turns(graph, before)) contraction.emplace(graph, order);
    const std::size_t label_bytes = old.index()->labels.size_bytes() + old.index()->label_arcs.size_bytes();
    build_index(graph, *contraction, {.label_bytes = label_bytes, .owner = id}, writer);
}

UpdateReport update(const UpdateOptions& options) {
    const auto report_stage = [&](const std::string& stage) {
        if (options.progress) options.progress(stage, 0);
    };
    report_stage("Waiting for any other update");
    const FileLock lock(options.map);
    const RoadMap map(MapFile::open(options.map));
    map.file().verify_checksums();
    const std::vector<const ProfileMap*> chosen = profiles_to_update(map, options.profiles);
    const auto is_chosen = [&](const ProfileMap& profile) { return std::ranges::count(chosen, &profile) > 0; };
    // Each update replaces the last, also in a profile that only the last one chose.
    const auto is_rebuilt = [&](const ProfileMap& profile) {
        return is_chosen(profile) || map.file().has(section::kSpeeds.of(profile.graph().profile));
    };

    report_stage("Reading the speeds");
    UpdateReport report;
    std::vector<SegmentSpeed> speeds;
    MapWriter writer(options.map);
    const auto copy_sections_of = [&](ProfileId owner) {
        for (const layout::Entry& entry : map.file().table()) {
            if (entry.profile == owner) writer.copy(map.file(), entry);
        }
    };
    tbb::parallel_invoke([&] { speeds = read_speeds(options.speeds, map.network(), report); },
                         [&] { copy_sections_of(kSharedByAll); });
    for (const ProfileMap& profile : map.profiles()) {
        report_stage(fmt::format("Updating {}", profile.name()));
        if (is_chosen(profile)) report.profiles.emplace_back(profile.name());
        if (is_rebuilt(profile)) {
            rebuild(profile, is_chosen(profile) ? speeds : std::span<const SegmentSpeed>{}, writer);
        } else {
            copy_sections_of(profile.graph().profile);
        }
    }
    report_stage("Writing the map");
    writer.commit(lock);
    return report;
}

}  // namespace

UpdateReport update_speeds(const UpdateOptions& options) {
    return with_threads(options.threads, [&] { return update(options); });
}

}  // namespace osmroute
