#include "format/osrm_parts.hpp"
#include "format/words.hpp"

namespace osmroute {

void write_step(JsonWriter& json, const Leg& leg, const Step& step, GeometryFormat format) {
    const Coordinate at = leg.geometry[step.first_point];
    json.object([&] {
        if (step.first_point == step.last_point) {
            write_geometry(json, std::array{at, at}, format);
        } else {
            write_geometry(json,
                           std::span(leg.geometry).subspan(step.first_point, step.last_point - step.first_point + 1),
                           format);
        }
        json.object("maneuver", [&] {
            json.member("bearing_after", step.bearing_after);
            json.member("bearing_before", step.bearing_before);
            json.member("location", at);
            if (step.modifier) json.member("modifier", word_for(*step.modifier));
            json.member("type", word_for(step.type));
        });
        json.member("mode", word_for(step.mode));
        json.member("driving_side", step.drives_on_left ? "left" : "right");
        json.member("name", step.name);
        if (!step.ref.empty()) json.member("ref", step.ref);
        write_cost(json, step.cost);
    });
}

}  // namespace osmroute
