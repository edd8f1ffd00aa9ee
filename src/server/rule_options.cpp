#include "server/rule_options.hpp"

#include <fmt/format.h>
#include <osmroute/error.hpp>

#include <algorithm>
#include <cctype>

#include "format/geojson_area.hpp"
#include "geo/area.hpp"
#include "profile/profile.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

void read_avoided(const std::optional<Value>& list, Rules& rules) {
    if (!list || list->text.empty()) return;
    list->for_each(",;", [&](const Value& word) {
        if (word.text == "none") return;
        // OSRM's code for a class that it does not know.
        if (std::ranges::count(Words<RoadKind>::kAll, word.text) == 0) {
            throw Refusal(kInvalidValue, fmt::format("{}: {} is not one of {}, none", word.name, cited(word.text),
                                                     fmt::join(Words<RoadKind>::kAll, ", ")));
        }
        rules.avoid.push_back(word.choice<RoadKind>());
    });
}

std::optional<double> read_size(const std::optional<Value>& value, double most, std::string_view unit) {
    if (!value) return std::nullopt;
    const double size = value->positive_number();
    if (size > most) {
        throw Refusal(kInvalidOptions,
                      fmt::format("{}: {} is over the most, {} {}", value->name, cited(value->text), most, unit));
    }
    return size;
}

/// Most URL encoders write a space as a plus, which JSON needs only in an exponent.
std::string with_spaces(std::string_view json) {
    std::string text(json);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '+') continue;
        const bool is_exponent = i >= 2 && (text[i - 1] == 'e' || text[i - 1] == 'E') &&
                                 std::isdigit(static_cast<unsigned char>(text[i - 2])) != 0;
        if (!is_exponent) text[i] = ' ';
    }
    return text;
}

std::vector<Polygon> read_areas(const Value& value) {
    std::vector<Polygon> polygons = value.is_in_body ? parse_polygons(value.text, "it", "avoid_area")
                                                     : parse_polygons(with_spaces(value.text), "it");
    std::size_t points = 0;
    for (const Polygon& polygon : polygons) {
        for (const Ring& ring : polygon) points += ring.size();
    }
    if (points > Limits::kAreaPoints) {
        throw Refusal(kTooBig, fmt::format("avoid_area: it has {} points, and the most is {}; simplify it", points,
                                           Limits::kAreaPoints));
    }
    for (std::size_t i = 0; i < polygons.size(); ++i) check_polygon(polygons[i], i + 1);
    return polygons;
}

/// Puts the option's name in front of what the library says of it.
void read_named(const std::optional<Value>& value, const auto& read) {
    if (!value) return;
    try {
        read(*value);
    } catch (const Error& error) {
        throw Refusal(kInvalidValue, fmt::format("{}: {}", value->name, error.what()));
    }
}

}  // namespace

Rules read_request_rules(Query& query) {
    Rules rules;
    read_avoided(query.take("exclude"), rules);
    read_avoided(query.take("avoid"), rules);
    read_named(query.take("avoid_area"), [&](const Value& value) { rules.closed_areas = read_areas(value); });
    rules.height = read_size(query.take("height"), kLargestVehicle.height, "metres");
    rules.width = read_size(query.take("width"), kLargestVehicle.width, "metres");
    rules.length = read_size(query.take("length"), kLargestVehicle.length, "metres");
    rules.weight = read_size(query.take("weight"), kLargestVehicle.weight, "tonnes");
    read_named(query.take("depart"), [&](const Value& value) { rules.depart = parse_local_time(value.text); });
    return rules;
}

void check_searched_pairs(const Rules& rules, std::size_t pairs, const Limits& limits) {
    if ((rules.closed_areas.empty() && !rules.depart) || pairs <= limits.searched_pairs()) return;
    throw Refusal(kTooBig, fmt::format("{}: it needs a search for each of {} pairs, and the most is {}; ask for fewer "
                                       "points, or raise the server's --max-table-size",
                                       rules.depart ? "depart" : "avoid_area", pairs, limits.searched_pairs()));
}

}  // namespace osmroute::server
