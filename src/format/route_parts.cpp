#include "format/route_parts.hpp"

#include <algorithm>

#include "format/numbers.hpp"

namespace osmroute {

std::vector<Coordinate> line_through(const Route& route) {
    std::vector<Coordinate> line;
    for (const Leg& leg : route.legs)
        line.insert(line.end(), leg.geometry.begin() + (line.empty() ? 0 : 1), leg.geometry.end());
    return line;
}

std::string summary_of(const Leg& leg) {
    struct Road {
        std::string_view name;
        double metres;
    };
    std::vector<Road> roads;
    for (const Step& step : leg.steps) {
        const std::string_view name = step.name.empty() ? step.ref : step.name;
        if (name.empty()) continue;
        auto road = std::ranges::find(roads, name, &Road::name);
        if (road == roads.end()) road = roads.insert(road, {name, 0});
        road->metres += step.cost.metres;
    }
    if (roads.size() < 2) return std::string(roads.empty() ? "" : roads.front().name);
    const auto longest = std::ranges::max_element(roads, {}, &Road::metres);
    longest->metres = -1;
    const auto second = std::ranges::max_element(roads, {}, &Road::metres);
    return std::string(std::min(longest, second)->name) + ", " + std::string(std::max(longest, second)->name);
}

std::string spoken_cost(const Cost& cost) { return spoken_length(cost.metres) + ", " + spoken_duration(cost.seconds); }

void write_notices(JsonWriter& json, std::span<const Notice> notices) {
    json.list("notices", notices, [&](const Notice& notice) { json.value(notice.text); });
}

}  // namespace osmroute
