#include <fmt/core.h>
#include <osmroute/error.hpp>

#include "base/text.hpp"
#include "format/json_reader.hpp"
#include "format/trace_file.hpp"

namespace osmroute {
namespace {

using Json = JsonValue;

const Json kNull;

/// The first of these members that the object has, or null.
const Json& member(const Json& object, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (object.IsObject() && object.HasMember(name)) return object[name];
    }
    return kNull;
}

const Json& item(const Json& array, rapidjson::SizeType index) {
    return array.IsArray() && index < array.Size() ? array[index] : kNull;
}

class GeoJsonReader {
  public:
    explicit GeoJsonReader(const std::string& name) : lines_{name}, points_{name} {}

    /// Lines are the trace; without any, the points are.
    TraceFile read(const Json& root) && {
        if (text_of(member(root, {"type"})).empty()) refuse("is JSON but not GeoJSON, as it has no \"type\"");
        for_each(root, "features", [&](const Json& feature) {
            const Json& geometry = feature.IsObject() && feature.HasMember("geometry") ? feature["geometry"] : feature;
            for_each(geometry, "geometries", [&](const Json& one) { add(one, member(feature, {"properties"})); });
        });
        return std::move(lines_.points.empty() ? points_ : lines_);
    }

  private:
    [[noreturn]] void refuse(std::string_view problem) const {
        throw Error(ErrorCode::bad_input, fmt::format("{} {}", lines_.name, problem));
    }

    /// Visits a collection's items, or the object itself if it is no collection.
    static void for_each(const Json& object, const char* name, const auto& visit) {
        const Json& items = member(object, {name});
        if (!items.IsArray()) return visit(object);
        for (const Json& one : items.GetArray()) visit(one);
    }

    void add(const Json& geometry, const Json& properties) {
        const std::string_view type = text_of(member(geometry, {"type"}));
        const Json& coordinates = member(geometry, {"coordinates"});
        const Json& nested_times = member(member(properties, {"coordinateProperties"}), {"times"});
        const Json& times =
            nested_times.IsNull() ? member(properties, {"coordTimes", "times", "timestamps"}) : nested_times;
        if (type == "Point") add_point(points_, coordinates, member(properties, {"time", "timestamp"}));
        if (type == "LineString" || type == "MultiPoint") add_line(coordinates, times);
        if (type != "MultiLineString") return;
        if (!coordinates.IsArray()) refuse("has a MultiLineString whose coordinates are not a list");
        for (rapidjson::SizeType i = 0; i < coordinates.Size(); ++i) add_line(coordinates[i], item(times, i));
    }

    void add_line(const Json& positions, const Json& times) {
        if (!positions.IsArray()) refuse("has a line whose coordinates are not a list");
        if (times.IsArray() && times.Size() != positions.Size()) {
            refuse(fmt::format("has a line of {} positions with {} times; give one for each, or none", positions.Size(),
                               times.Size()));
        }
        for (rapidjson::SizeType i = 0; i < positions.Size(); ++i) {
            add_point(lines_, positions[i], item(times, i));
            lines_.points.back().starts_part = i == 0;
        }
    }

    static void add_point(TraceFile& trace, const Json& position, const Json& time) {
        const std::optional<double> lon = parse_number(text_of(item(position, 0)));
        const std::optional<double> lat = parse_number(text_of(item(position, 1)));
        trace.points.push_back({{lat.value_or(0), lon.value_or(0)}});
        if (!lat || !lon) trace.refuse_last("the position is not [longitude, latitude]; correct it or take it out");
        trace.check_last_range();
        trace.set_last_time(text_of(time));
    }

    TraceFile lines_;
    TraceFile points_;
};

}  // namespace

void read_geojson(std::string_view text, TraceFile& trace) {
    JsonDocument json;
    if (const std::optional<JsonFault> fault = read_json(text, json)) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{}, line {}: this is not JSON in UTF-8: {}", trace.name, fault->line, fault->cause));
    }
    trace = GeoJsonReader(trace.name).read(json);
}

}  // namespace osmroute
