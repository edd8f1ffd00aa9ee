#include "format/explanation.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/geojson_parts.hpp"
#include "format/osrm_parts.hpp"
#include "format/route_parts.hpp"
#include "format/words.hpp"
#include "geo/coordinate.hpp"

namespace osmroute {

template <>
struct Words<Obstacle::Kind> {
    static constexpr auto kAll =
        std::to_array<std::string_view>({"one_way", "access", "road_class", "size_limit", "barrier", "restriction",
                                         "avoided", "closed_area", "live_closure", "gap"});
};

template <>
struct Words<Obstacle::Object> {
    static constexpr auto kAll = std::to_array<std::string_view>({"node", "way", "relation"});
};

template <>
struct Words<Explanation::Verdict> {
    static constexpr auto kAll = std::to_array<std::string_view>(
        {"routed", "no_route", "way_taken", "way_closed", "way_unreachable", "way_restricted", "way_slower"});
};

namespace {

void write_obstacle(JsonWriter& json, const Obstacle& obstacle) {
    json.member("kind", word_for(obstacle.kind));
    json.member("osm_type", word_for(obstacle.object));
    json.member("osm_id", obstacle.osm_id);
    json.object("tags", [&] {
        for (const auto& tag : obstacle.tags) {
            json.any_key(tag.first);
            json.value(tag.second);
        }
    });
    json.member("text", obstacle.text);
}

void write_verdict(JsonWriter& json, const Explanation& explanation) {
    json.member("verdict", word_for(explanation.verdict));
    json.member("summary", explanation.summary);
    if (explanation.route) json.object("route", [&] { write_cost(json, *explanation.route); });
    if (explanation.extra) json.object("extra", [&] { write_cost(json, *explanation.extra); });
}

}  // namespace

std::string explanation_text(const Explanation& explanation) {
    std::string out = printable(explanation.summary) + '\n';
    for (const Obstacle& obstacle : explanation.obstacles) {
        out += fmt::format("  - {} (at {})\n", printable(obstacle.text), to_string(obstacle.location));
    }
    if (explanation.route) out += fmt::format("The route: {}\n", spoken_cost(*explanation.route));
    return out;
}

std::string explanation_json(const Explanation& explanation) {
    JsonWriter json;
    json.object([&] {
        json.member("code", "Ok");
        write_verdict(json, explanation);
        json.list("obstacles", explanation.obstacles, [&](const Obstacle& obstacle) {
            json.object([&] {
                write_obstacle(json, obstacle);
                json.member("location", obstacle.location);
            });
        });
    });
    return json.text();
}

std::string explanation_geojson(const Explanation& explanation) {
    const auto write_features = [&](JsonWriter& json) {
        for (const Obstacle& obstacle : explanation.obstacles) {
            write_feature(
                json, [&] { write_point(json, obstacle.location); }, [&] { write_obstacle(json, obstacle); });
        }
    };
    return collection(write_features, [&](JsonWriter& json) { write_verdict(json, explanation); });
}

}  // namespace osmroute
