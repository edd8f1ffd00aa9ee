#include "checker/size_limits.hpp"

#include <charconv>
#include <optional>

namespace osmroute::checker {
namespace {

constexpr double metres_per_inch = 0.0254;
constexpr double tonnes_per_pound = 0.00045359237;
// A limit rounded to the nearest centimetre is as good a reading as the exact one.
constexpr double rounding_allowance = 0.005;

// Removes a number, and the spaces after it, from the front of the text.
std::optional<double> take_number(std::string_view& text) {
    double number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    if (result.ec != std::errc{}) return std::nullopt;
    text = trimmed(text.substr(static_cast<std::size_t>(result.ptr - text.data())));
    return number;
}

std::optional<double> parse_metres(std::string_view text) {
    const auto number = take_number(text);
    if (!number || is_one_of(text, {"", "m"})) return number;
    if (is_one_of(text, {"'", "ft"})) return *number * 12 * metres_per_inch;
    if (!text.starts_with('\'')) return std::nullopt;
    text = trimmed(text.substr(1));
    const auto inches = take_number(text);
    if (!inches || text != "\"") return std::nullopt;
    return (*number * 12 + *inches) * metres_per_inch;
}

std::optional<double> parse_tonnes(std::string_view text) {
    const auto number = take_number(text);
    if (!number || is_one_of(text, {"", "t"})) return number;
    if (text == "kg") return *number / 1000;
    if (text == "lbs") return *number * tonnes_per_pound;
    if (text == "st") return *number * 2000 * tonnes_per_pound;
    return std::nullopt;
}

struct Dimension {
    const char* key;
    const char* objection;
    std::optional<double> (*parse)(std::string_view);
    double car;
    double truck;
};

constexpr std::array dimensions{
    Dimension{"maxheight", "exceeds maxheight", parse_metres, 1.6, 4.0},
    Dimension{"maxwidth", "exceeds maxwidth", parse_metres, 1.9, 2.55},
    Dimension{"maxlength", "exceeds maxlength", parse_metres, 4.8, 16.5},
    Dimension{"maxweight", "exceeds maxweight", parse_tonnes, 2.0, 40.0},
};

// `default`, `none`, zero and rubbish set no limit.
bool fits(const Dimension& dimension, Traveller traveller, std::string_view value) {
    std::string text{trimmed(value)};
    // With the small units a comma groups thousands; otherwise it is a decimal mark.
    if (text.ends_with("kg") || text.ends_with("lbs")) std::erase(text, ',');
    std::replace(text.begin(), text.end(), ',', '.');
    const auto limit = dimension.parse(text);
    const double size = traveller == Traveller::car ? dimension.car : dimension.truck;
    return !limit || *limit <= 0 || size <= *limit + rounding_allowance;
}

// A key such as maxweight:hgv or maxweight:forward may fairly be read as replacing the plain one.
bool is_lifted(const Tags& tags, const Dimension& dimension, Traveller traveller, Direction direction) {
    const auto lifts = [&](const std::string& suffix) {
        const std::string_view value = value_of(tags, dimension.key + suffix);
        return !value.empty() && fits(dimension, traveller, value);
    };
    return lifts(key_suffix(direction)) || lifts(":" + mode_keys(traveller).front());
}

}  // namespace

const char* exceeded_limit(const Tags& tags, Traveller traveller, Direction direction) {
    if (!is_motorised(traveller)) return nullptr;
    for (const Dimension& dimension : dimensions) {
        const std::string_view value = value_of(tags, dimension.key);
        if (value.empty() || fits(dimension, traveller, value)) continue;
        if (!is_lifted(tags, dimension, traveller, direction)) return dimension.objection;
    }
    return nullptr;
}

}  // namespace osmroute::checker
