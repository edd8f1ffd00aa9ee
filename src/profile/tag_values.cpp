#include "profile/tag_values.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "base/text.hpp"

namespace osmroute {
namespace {

struct Named {
    std::string_view name;
    double number;
};

constexpr double kMph = 1.609344;
constexpr double kFoot = 0.3048;
constexpr double kInch = 0.0254;

constexpr auto kSpeedUnits = std::to_array<Named>(
    {{"", 1}, {"km/h", 1}, {"kmh", 1}, {"kph", 1}, {"kmph", 1}, {"mph", kMph}, {"knots", 1.852}, {"kn", 1.852}});
constexpr auto kLengthUnits = std::to_array<Named>({{"", 1},
                                                    {"m", 1},
                                                    {"meter", 1},
                                                    {"meters", 1},
                                                    {"metre", 1},
                                                    {"metres", 1},
                                                    {"cm", 0.01},
                                                    {"ft", kFoot},
                                                    {"'", kFoot},
                                                    {"′", kFoot},
                                                    {"’", kFoot},
                                                    {"feet", kFoot},
                                                    {"in", kInch},
                                                    {"\"", kInch},
                                                    {"''", kInch},
                                                    {"″", kInch},
                                                    {"”", kInch},
                                                    {"inches", kInch}});
constexpr auto kWeightUnits = std::to_array<Named>({{"", 1},
                                                    {"t", 1},
                                                    {"ton", 1},
                                                    {"tons", 1},
                                                    {"tonne", 1},
                                                    {"tonnes", 1},
                                                    {"kg", 0.001},
                                                    {"st", 0.90718474},
                                                    {"lt", 1.0160469},
                                                    {"lb", 4.5359e-4},
                                                    {"lbs", 4.5359237e-4}});

// The limit that a kind of road has by law, where the country's differs from the usual one, then the usual one.
constexpr auto kCountryLimits = std::to_array<Named>({
    {"at:rural", 100},
    {"at:trunk", 100},
    {"be:motorway", 120},
    {"be-vlg:rural", 70},
    {"be-bru:urban", 30},
    {"bg:motorway", 140},
    {"by:urban", 60},
    {"by:motorway", 110},
    {"ch:rural", 80},
    {"ch:trunk", 100},
    {"ch:motorway", 120},
    {"de:rural", 100},
    {"de:motorway", kUnlimited},
    {"de:living_street", 7},
    {"dk:rural", 80},
    {"es:motorway", 120},
    {"fi:rural", 80},
    {"fi:motorway", 120},
    {"fr:rural", 80},
    {"gb:urban", 30 * kMph},
    {"gb:motorway", 70 * kMph},
    {"uk:motorway", 70 * kMph},
    {"it:trunk", 110},
    {"li:rural", 80},
    {"nl:rural", 80},
    {"no:rural", 80},
    {"no:motorway", 110},
    {"pl:motorway", 140},
    {"pt:motorway", 120},
    {"ru:urban", 60},
    {"ru:motorway", 110},
    {"se:rural", 70},
    {"se:motorway", 110},
    {"za:urban", 60},
    {"za:rural", 100},
    {"za:motorway", 120},
});
constexpr auto kUsualLimits = std::to_array<Named>({{"urban", 50},
                                                    {"rural", 90},
                                                    {"trunk", 100},
                                                    {"motorway", 130},
                                                    {"living_street", 20},
                                                    {"bicycle_road", 30},
                                                    {"walk", 5},
                                                    {"nsl_restricted", 30 * kMph},
                                                    {"nsl_single", 60 * kMph},
                                                    {"nsl_dual", 70 * kMph}});

std::optional<double> look_up(std::span<const Named> table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &Named::name);
    return found == table.end() ? std::nullopt : std::optional(found->number);
}

/// Reads numbers that each have a unit and adds them up, as feet and inches need.
std::optional<double> read_quantity(std::string_view text, std::span<const Named> units) {
    double sum = 0;
    std::optional<double> last_unit;
    while (!text.empty()) {
        const std::optional<double> number = take_number(text);
        const std::string_view name = text.substr(0, text.find_first_of("0123456789"));
        text.remove_prefix(name.size());
        const std::optional<double> unit = last_unit == kFoot && name.empty() ? kInch : look_up(units, trimmed(name));
        if (!number || !unit || *number < 0 || (last_unit && last_unit != kFoot)) return std::nullopt;
        sum += *number * *unit;
        last_unit = unit;
    }
    return sum > 0 ? std::optional(sum) : std::nullopt;
}

/// A comma is a decimal point, except before exactly three digits, where it marks thousands.
std::string without_commas(std::string text) {
    for (std::size_t at = 0; (at = text.find(',', at)) != std::string::npos;) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789", at + 1), text.size()) - at - 1;
        const bool in_small_units = text.find("kg") != std::string::npos || text.find("lb") != std::string::npos;
        text.replace(at, 1, digits == 3 && in_small_units ? "" : ".");
    }
    return text;
}

std::optional<double> lowest_of(std::string_view value, const auto& read) {
    std::optional<double> lowest;
    const std::string lower = lower_case(value);
    for (const std::string_view part : split(lower, ';')) {
        const std::optional<double> number = part == "none" ? kUnlimited : read(part);
        if (number && (!lowest || *number < *lowest)) lowest = number;
    }
    return lowest;
}

std::optional<double> read_speed(std::string_view text) {
    if (text == "walk") return look_up(kUsualLimits, text);
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return read_quantity(without_commas(std::string(text)), kSpeedUnits);
    if (const auto limit = look_up(kCountryLimits, text)) return limit;
    std::string_view kind = text.substr(colon + 1);
    if (const auto limit = look_up(kUsualLimits, kind)) return limit;
    if (kind.starts_with("zone")) kind.remove_prefix(kind.starts_with("zone:") ? 5 : 4);
    const std::optional<double> zone = read_quantity(kind, kSpeedUnits);
    return zone && (text.starts_with("gb:") || text.starts_with("uk:")) && !kind.ends_with("mph") ? *zone * kMph : zone;
}

std::optional<double> read_size(std::string_view value, std::span<const Named> units) {
    return lowest_of(value, [&](std::string_view part) {
        return part == "default" ? kUnlimited : read_quantity(without_commas(std::string(part)), units);
    });
}

std::optional<double> read_iso_duration(std::string_view text) {
    double seconds = 0;
    bool in_time = false;
    while (!text.empty()) {
        if (text.front() == 't') {
            in_time = true;
            text.remove_prefix(1);
        }
        const std::optional<double> number = take_number(text);
        static constexpr auto kDate = std::to_array<Named>({{"w", 604'800}, {"d", 86'400}});
        static constexpr auto kTime = std::to_array<Named>({{"h", 3600}, {"m", 60}, {"s", 1}});
        const auto unit = in_time ? look_up(kTime, text.substr(0, 1)) : look_up(kDate, text.substr(0, 1));
        if (!number || !unit || *number < 0) return std::nullopt;
        seconds += *number * *unit;
        text.remove_prefix(1);
    }
    return seconds;
}

std::optional<double> read_clock_duration(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() > 3) return std::nullopt;
    double seconds = 0;
    double unit = parts.size() == 1 ? 60 : 3600;
    for (const std::string_view part : parts) {
        const std::optional<double> number = parse_number(part);
        if (!number || *number < 0) return std::nullopt;
        seconds += *number * unit;
        unit /= 60;
    }
    return seconds;
}

}  // namespace

std::optional<double> parse_speed_limit(std::string_view value) {
    return lowest_of(value, [](std::string_view part) {
        const std::optional<double> kmh = read_speed(part);
        return kmh >= 1 && (kmh <= 400 || kmh == kUnlimited) ? kmh : std::nullopt;
    });
}

std::optional<double> parse_metres(std::string_view value) { return read_size(value, kLengthUnits); }

std::optional<double> parse_tonnes(std::string_view value) { return read_size(value, kWeightUnits); }

std::optional<double> parse_duration(std::string_view value) {
    constexpr double kLongestCrossing = 30 * 86'400;
    const std::string text = lower_case(trimmed(value));
    const auto seconds = text.starts_with('p') ? read_iso_duration(text.substr(1)) : read_clock_duration(text);
    return seconds >= 1 && seconds <= kLongestCrossing ? seconds : std::nullopt;
}

}  // namespace osmroute
