#include "format/geojson_area.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>

namespace osmroute {
namespace {

class PolygonReader {
  public:
    explicit PolygonReader(std::string_view origin) : origin_(origin) {}

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Error(ErrorCode::bad_input, fmt::format("{} is not GeoJSON with polygons: {}", origin_, problem));
    }

    void read(const rapidjson::Value& object, int depth = 0) {
        constexpr int kDeepest = 8;
        if (depth > kDeepest) refuse("its collections are nested too deeply");
        if (!member(object, "type").IsString()) refuse("a type is not text");
        const std::string_view type = object["type"].GetString();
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
            refuse(fmt::format("it holds a {:.40}, which encloses no area; use Polygon or MultiPolygon", type));
        }
    }

    const rapidjson::Value& member(const rapidjson::Value& object, const char* name) const {
        if (!object.IsObject() || !object.HasMember(name))
            refuse(fmt::format("an object with \"{}\" is missing", name));
        return object[name];
    }

    std::vector<Polygon> polygons;

  private:
    [[nodiscard]] rapidjson::Value::ConstArray items(const rapidjson::Value& array) const {
        if (!array.IsArray())
            refuse("a list is missing; a Polygon's coordinates are a list of rings, each a list of [lon, lat]");
        return array.GetArray();
    }

    void read_polygon(const rapidjson::Value& rings) {
        Polygon& polygon = polygons.emplace_back();
        for (const auto& positions : items(rings)) {
            Ring& ring = polygon.emplace_back();
            for (const auto& position : items(positions)) {
                if (items(position).Size() < 2 || !position[0].IsNumber() || !position[1].IsNumber())
                    refuse("a position is not [lon, lat] in numbers");
                ring.push_back({position[1].GetDouble(), position[0].GetDouble()});
            }
        }
    }

    std::string_view origin_;
};

}  // namespace

std::vector<Polygon> parse_polygons(std::string_view geojson, std::string_view origin, const char* member) {
    PolygonReader reader(origin);
    rapidjson::Document document;
    document.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(geojson.data(), geojson.size());
    if (document.HasParseError()) {
        const std::string_view before = geojson.substr(0, document.GetErrorOffset());
        reader.refuse(fmt::format("line {}: {}", std::ranges::count(before, '\n') + 1,
                                  rapidjson::GetParseError_En(document.GetParseError())));
    }
    reader.read(member != nullptr ? reader.member(document, member) : document);
    return std::move(reader.polygons);
}

}  // namespace osmroute
