#include "server/general_options.hpp"
#include "server/refusal.hpp"

namespace osmroute {

template <>
struct Words<GeometryFormat> {
    static constexpr auto kAll = std::to_array<std::string_view>({"geojson", "polyline", "polyline6"});
};

template <>
struct Words<Overview> {
    static constexpr auto kAll = std::to_array<std::string_view>({"full", "simplified", "by_legs", "false"});
};

template <>
struct Words<Annotation> {
    static constexpr auto kAll =
        std::to_array<std::string_view>({"nodes", "ways", "distance", "duration", "weight", "speed", "datasources"});
};

}  // namespace osmroute

namespace osmroute::server {

RouteStyle read_route_style(Query& query, const GeneralOptions& general) {
    RouteStyle style{.steps = query.flag("steps", false),
                     .instructions = query.flag("instructions", false),
                     .geometries = query.choice("geometries", GeometryFormat::polyline),
                     .overview = query.choice("overview", Overview::simplified),
                     .annotations = {},
                     .waypoints = general.waypoints};
    if (style.instructions && !style.steps) throw Refusal(kInvalidValue, "instructions: they need steps=true");
    const std::optional<Value> annotations = query.take("annotations");
    if (!annotations || annotations->text == "false") return style;
    if (annotations->text == "true") {
        style.annotations = Annotations::all();
    } else {
        annotations->for_each(",;", [&](const Value& word) { style.annotations.add(word.choice<Annotation>()); });
    }
    return style;
}

}  // namespace osmroute::server
