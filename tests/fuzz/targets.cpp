#include "fuzz/targets.hpp"

#include <array>

namespace osmroute::fuzz {

std::span<const Target> targets() {
    static constexpr auto kTargets = std::to_array<Target>({
        {"area", fuzz_area},       {"condition", fuzz_condition}, {"coordinate", fuzz_coordinate},
        {"csv", fuzz_csv},         {"geojson_trace", fuzz_trace}, {"gpx_trace", fuzz_trace},
        {"csv_trace", fuzz_trace}, {"http", fuzz_http},           {"map", fuzz_map},
        {"osm_xml", fuzz_osm_xml}, {"points", fuzz_points},       {"polyline", fuzz_polyline},
        {"profile", fuzz_profile}, {"speeds", fuzz_speeds},       {"tag_value", fuzz_tag_value},
        {"tags", fuzz_tags},       {"text", fuzz_text},           {"time", fuzz_time},
        {"url", fuzz_url},
    });
    return kTargets;
}

}  // namespace osmroute::fuzz
