#include "format/json_writer.hpp"
#include "format/words.hpp"
#include "server/endpoints.hpp"

namespace osmroute::server {
namespace {

constexpr std::string_view kNotCached = "Cache-Control: no-store\r\n";

void write_profile(JsonWriter& json, const ProfileInfo& profile, const ServedMap& served) {
    json.object([&] {
        json.member("name", profile.name);
        json.member("travel", word_for(static_cast<TravelMode>(served.profile(profile.name).graph().summary.travel)));
        json.member("has_index", profile.has_index);
        json.list("example", profile.example);
    });
}

}  // namespace

Task info_endpoint(const Call& call) {
    const MapInfo info = call.served.map().info();
    const Limits& limits = call.settings.limits;
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.member("version", version());
        json.member("map_version", call.served.version());
        const Extent& box = info.extent;
        json.list("extent", std::array{box.west, box.south, box.east, box.north}, [&](double degrees) {
            json.value(Rounded{degrees, 7});
        });
        json.list("profiles", info.profiles,
                  [&](const ProfileInfo& profile) { write_profile(json, profile, call.served); });
        json.list("avoid", Words<RoadKind>::kAll, [&](std::string_view kind) { json.value(kind); });
        json.object("limits", [&] {
            json.member("points", limits.points);
            json.member("trace_points", limits.trace_points);
            json.member("body_bytes", limits.body_bytes);
            json.member("table_size", limits.table_size);
            json.member("nearest", Limits::kNearest);
            json.member("alternatives", Limits::kAlternatives);
            json.member("area_points", Limits::kAreaPoints);
            json.member("searched_pairs", limits.searched_pairs());
            json.member("trace_lines", Limits::kTraceLines);
            json.member("max_snap", Rounded{call.settings.max_snap_metres, 2});
        });
    });
    return ready({.body = json.text(), .headers = kNotCached});
}

Task health_endpoint(const Call& call) {
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        json.member("map_version", call.served.version());
        json.member("map_stale", call.metrics.is_map_stale.load());
    });
    return ready({.body = json.text(), .headers = kNotCached});
}

Task metrics_endpoint(const Call& call) {
    return ready({call.metrics.text(), "text/plain; version=0.0.4; charset=utf-8", kNotCached});
}

}  // namespace osmroute::server
