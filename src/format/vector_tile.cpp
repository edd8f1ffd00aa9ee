#include "format/vector_tile.hpp"

#include <fmt/core.h>
#include <protozero/pbf_builder.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "format/tile_frame.hpp"

namespace osmroute {
namespace {

// The fields of version 2 of the Mapbox vector tile specification.
enum class TileField : protozero::pbf_tag_type { layer = 3 };
enum class LayerField : protozero::pbf_tag_type { name = 1, feature, key, value, extent, version = 15 };
enum class FeatureField : protozero::pbf_tag_type { tags = 2, type, geometry };
enum class ValueField : protozero::pbf_tag_type { text = 1 };
constexpr std::int32_t kLineString = 2;
constexpr std::uint32_t kMoveTo = 1;
constexpr std::uint32_t kLineTo = 2;

struct RankStyle {
    std::string_view word;
    unsigned first_zoom;
};

/// By `StreetRank`.
constexpr auto kRanks = std::to_array<RankStyle>({{"path", 14},
                                                  {"service", 13},
                                                  {"street", 11},
                                                  {"tertiary", 9},
                                                  {"secondary", 8},
                                                  {"ferry", 6},
                                                  {"primary", 6},
                                                  {"trunk", 0},
                                                  {"motorway", 0}});
constexpr unsigned kFirstZoomWithDetails = 11;

constexpr std::array<std::string_view, 6> kKeys{"class", "highway", "name", "ref", "level", "oneway"};

/// One for each key; empty where the feature lacks it.
using Properties = std::array<std::string_view, kKeys.size()>;

StreetFilter filter_at(unsigned zoom) {
    auto least = StreetRank::path;
    while (kRanks[raw(least)].first_zoom > zoom) least = next(least);
    return {least, zoom >= kFirstZoomWithDetails};
}

Properties properties_of(const Street& street) {
    std::string_view level;
    if (street.level != Street::Level::ground) level = street.level == Street::Level::bridge ? "bridge" : "tunnel";
    return {kRanks[raw(street.rank)].word, street.road_class, street.name, street.ref, level,
            street.is_one_way ? "yes" : ""};
}

void write_geometry(protozero::pbf_builder<FeatureField>& feature, const std::vector<TileLine>& lines) {
    protozero::packed_field_uint32 geometry(feature, raw(FeatureField::geometry));
    TilePoint pen;
    for (const TileLine& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (i == 0) geometry.add_element(1U << 3 | kMoveTo);
            if (i == 1) geometry.add_element(static_cast<std::uint32_t>(line.size() - 1) << 3 | kLineTo);
            geometry.add_element(protozero::encode_zigzag32(line[i].x - pen.x));
            geometry.add_element(protozero::encode_zigzag32(line[i].y - pen.y));
            pen = line[i];
        }
    }
}

void write_layer(protozero::pbf_builder<LayerField> layer,
                 const std::map<Properties, std::vector<TileLine>>& features) {
    layer.add_uint32(LayerField::version, 2);
    layer.add_string(LayerField::name, "streets");
    layer.add_uint32(LayerField::extent, TileFrame::kSide);
    for (const std::string_view key : kKeys) layer.add_string(LayerField::key, key.data(), key.size());

    std::map<std::string_view, std::uint32_t> value_numbers;
    std::vector<std::uint32_t> tags;
    for (const auto& [properties, lines] : features) {
        tags.clear();
        for (std::uint32_t key = 0; key < kKeys.size(); ++key) {
            if (properties[key].empty()) continue;
            const auto [value, is_new] = value_numbers.try_emplace(properties[key], value_numbers.size());
            if (is_new) {
                protozero::pbf_builder<ValueField>(layer, LayerField::value)
                    .add_string(ValueField::text, valid_utf8(properties[key]));
            }
            tags.insert(tags.end(), {key, value->second});
        }
        protozero::pbf_builder<FeatureField> feature(layer, LayerField::feature);
        feature.add_packed_uint32(FeatureField::tags, tags.begin(), tags.end());
        feature.add_enum(FeatureField::type, kLineString);
        write_geometry(feature, lines);
    }
}

}  // namespace

std::string vector_tile(const Map& map, unsigned z, unsigned x, unsigned y) {
    if (z > kDeepestZoom || (x | y) >> z != 0) {
        throw Error(
            ErrorCode::bad_request,
            fmt::format("there is no tile {}/{}/{}: z goes up to {}, and x and y must be below 2 to the power z", z, x,
                        y, kDeepestZoom));
    }
    const TileFrame frame(z, x, y);
    const std::vector<Street> streets = map.streets(frame.extent(), filter_at(z));

    // Streets that look the same share a feature.
    std::map<Properties, std::vector<TileLine>> features;
    for (const Street& street : streets) frame.add_visible_parts(street.line, features[properties_of(street)]);
    std::erase_if(features, [](const auto& feature) { return feature.second.empty(); });

    std::string bytes;
    protozero::pbf_builder<TileField> tile(bytes);
    if (!features.empty()) write_layer({tile, TileField::layer}, features);
    return bytes;
}

}  // namespace osmroute
