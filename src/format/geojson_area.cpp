#include "format/geojson_area.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "base/text.hpp"
#include "format/json_reader.hpp"

namespace osmroute {
namespace {

class PolygonReader {
  public:
    explicit PolygonReader(std::string_view origin) : origin_(origin) {}

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Error(ErrorCode::bad_input, fmt::format("{} is not GeoJSON with polygons: {}", origin_, problem));
    }

    void read(const JsonValue& object, int depth = 0) {
        constexpr int kDeepest = 8;
        if (depth > kDeepest) refuse("its collections are nested too deeply");
        if (!member(object, "type").IsString()) refuse("a type is not text");
        const std::string_view type = text_of(object["type"]);
        if (type == "FeatureCollection" || type == "GeometryCollection") {
            for (const auto& item : items(member(object, type == "FeatureCollection" ? "features" : "geometries")))
                read(item, depth + 1);
        } else if (type == "Feature") {
            if (!member(object, "geometry").IsNull()) read(object["geometry"], depth + 1);
        } else if (type == "MultiPolygon") {
            for (const auto& polygon : items(member(object, "coordinates"))) read_polygon(polygon);
        } else if (type == "Polygon") {
            read_polygon(member(object, "coordinates"));
        } else {
            refuse(
                fmt::format("it holds a {:.40}, which encloses no area; use Polygon or MultiPolygon", printable(type)));
        }
    }

    const JsonValue& member(const JsonValue& object, const char* name) const {
        if (!object.IsObject() || !object.HasMember(name))
            refuse(fmt::format("an object with \"{}\" is missing", name));
        return object[name];
    }

    std::vector<Polygon> polygons;

  private:
    [[nodiscard]] JsonValue::ConstArray items(const JsonValue& array) const {
        if (!array.IsArray())
            refuse("a list is missing; a Polygon's coordinates are a list of rings, each a list of [lon, lat]");
        return array.GetArray();
    }

    [[nodiscard]] Coordinate read_position(const JsonValue& position) const {
        const auto number = [&](rapidjson::SizeType index) {
            return index < items(position).Size() ? parse_number(text_of(position[index])) : std::nullopt;
        };
        const std::optional<double> lon = number(0);
        const std::optional<double> lat = number(1);
        if (!lon || !lat) refuse("a position is not [lon, lat] in numbers");
        return {*lat, *lon};
    }

    void read_polygon(const JsonValue& rings) {
        Polygon& polygon = polygons.emplace_back();
        for (const auto& positions : items(rings)) {
            Ring& ring = polygon.emplace_back();
            for (const auto& position : items(positions)) ring.push_back(read_position(position));
        }
    }

    std::string_view origin_;
};

}  // namespace

std::vector<Polygon> parse_polygons(std::string_view geojson, std::string_view origin, const char* member) {
    PolygonReader reader(origin);
    JsonDocument document;
    if (const std::optional<JsonFault> fault = read_json(geojson, document))
        reader.refuse(fmt::format("line {}: {}", fault->line, fault->cause));
    reader.read(member != nullptr ? reader.member(document, member) : document);
    return std::move(reader.polygons);
}

}  // namespace osmroute
