#include <charconv>

#include "format/osrm_parts.hpp"
#include "format/words.hpp"

namespace osmroute {
namespace {

/// The text of one intersection. A route has hundreds, all made of our own words and of numbers, so they are written
/// without the checks and the bookkeeping that `JsonWriter` spends on each value.
class IntersectionText {
  public:
    explicit IntersectionText(const Intersection& at) {
        put("{\"location\":[");
        end_ = write_decimal(end_, at.location.lon, 7, Zeros::drop);
        put(",");
        end_ = write_decimal(end_, at.location.lat, 7, Zeros::drop);
        put("],\"bearings\":[");
        for (const Intersection::Road& road : at.roads) put_item(road.bearing);
        end_list();
        put("\"entry\":[");
        for (const Intersection::Road& road : at.roads) road.may_enter ? put("true,") : put("false,");
        end_list();
        put_index("\"in\":", at.in);
        put_index("\"out\":", at.out);
        if (at.classes != RoadClasses{}) put_classes(at.classes);
        if (!at.lanes.empty()) put_lanes(at.lanes);
        end_[-1] = '}';
    }
    IntersectionText(const IntersectionText&) = delete;
    IntersectionText& operator=(const IntersectionText&) = delete;

    [[nodiscard]] std::string_view view() const {
        return {text_.data(), static_cast<std::size_t>(end_ - text_.data())};
    }

  private:
    void put(std::string_view text) { end_ += text.copy(end_, text.size()); }

    // Each item ends with a comma, which the end of its list or object overwrites.
    void put_item(int number) {
        end_ = std::to_chars(end_, text_.end(), number).ptr;
        put(",");
    }

    void end_list() {
        if (end_[-1] == ',') --end_;
        put("],");
    }

    void put_index(std::string_view key, std::optional<std::uint8_t> index) {
        if (!index) return;
        put(key);
        put_item(*index);
    }

    void put_classes(RoadClasses classes) {
        put("\"classes\":[");
        if (classes.toll) put("\"toll\",");
        if (classes.motorway) put("\"motorway\",");
        if (classes.ferry) put("\"ferry\",");
        if (classes.restricted) put("\"restricted\",");
        if (classes.tunnel) put("\"tunnel\",");
        end_list();
    }

    void put_lanes(const Lanes& lanes) {
        put("\"lanes\":[");
        for (const Lane& lane : lanes) {
            put("{\"indications\":[");
            if (lane.arrows == 0) put("\"none\"");
            for (std::size_t arrow = Words<Modifier>::kAll.size(); arrow-- > 0;) {
                if (!lane.shows(static_cast<Modifier>(arrow))) continue;
                put("\"");
                put(Words<Modifier>::kAll[arrow]);
                put("\",");
            }
            end_list();
            put(lane.is_valid ? "\"valid\":true}," : "\"valid\":false},");
        }
        end_list();
    }

    // The most lanes with every arrow take about 1,500 bytes, and all the rest under 400.
    std::array<char, 4096> text_;
    char* end_ = text_.data();
};

}  // namespace

void write_step(JsonWriter& json, const Leg& leg, const Step& step, GeometryFormat format, bool with_instruction) {
    const auto member_if_any = [&](std::string_view key, const std::string& text) {
        if (!text.empty()) json.member(key, text);
    };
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
            if (step.exit > 0) json.member("exit", step.exit);
            if (with_instruction) json.member("instruction", instruction(step));
        });
        json.member("mode", word_for(step.mode));
        json.member("driving_side", step.drives_on_left ? "left" : "right");
        json.member("name", step.name);
        member_if_any("pronunciation", step.pronunciation);
        member_if_any("ref", step.ref);
        member_if_any("destinations", step.destinations);
        member_if_any("exits", step.exits);
        member_if_any("rotary_name", step.rotary_name);
        member_if_any("rotary_pronunciation", step.rotary_pronunciation);
        json.list("intersections", step.intersections,
                  [&](const Intersection& passed) { json.raw(IntersectionText(passed).view()); });
        write_cost(json, step.cost);
    });
}

}  // namespace osmroute
