#include <fmt/format.h>
#include <osmroute/error.hpp>

#include <algorithm>

#include "base/text.hpp"
#include "profile/profile.hpp"
#include "profile/toml.hpp"

namespace osmroute {
namespace {

struct Range {
    double least;
    double most;
};

constexpr Range kSpeed{0.5, 400};
constexpr Range kSeconds{0, 600};
constexpr Range kCost{1, 100};

/// A value in the file, which can say where it is.
class Field {
  public:
    Field(const toml::node& node, std::string key, std::string_view origin)
        : node_(node), key_(std::move(key)), origin_(origin) {}

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Error(ErrorCode::bad_profile,
                    fmt::format("{}, line {}: {} {}", origin_, std::max(node_.source().begin.line, 1U),
                                key_.empty() ? "the profile" : fmt::format("'{}'", printable(key_)), problem));
    }

    [[nodiscard]] double number(Range range) const {
        const std::optional<double> number = node_.is_number() ? node_.value<double>() : std::nullopt;
        if (!number || !(*number >= range.least && *number <= range.most)) {
            refuse(fmt::format("must be a number from {} to {}", range.least, range.most));
        }
        return *number;
    }

    [[nodiscard]] bool flag() const {
        if (!node_.is_boolean()) refuse("must be true or false");
        return node_.as_boolean()->get();
    }

    [[nodiscard]] bool is_text() const { return node_.is_string(); }

    [[nodiscard]] const std::string& text() const {
        if (!is_text()) refuse("must be text in quotes");
        return node_.as_string()->get();
    }

    void each_item(const auto& read) const {
        if (!node_.is_array()) refuse("must be a list in square brackets");
        for (const toml::node& item : *node_.as_array()) read(Field(item, key_, origin_));
    }

    void each_entry(const auto& read) const {
        for (const auto& entry : table()) read(std::string(entry.first.str()), child(entry.first.str(), entry.second));
    }

    /// Refuses any other key, so that a misspelt one is never ignored.
    void allow_only(std::initializer_list<std::string_view> keys) const {
        each_entry([&](const std::string& key, const Field& field) {
            if (std::ranges::find(keys, key) != keys.end()) return;
            field.refuse(fmt::format("is not a known key; the keys here are {}", fmt::join(keys, ", ")));
        });
    }

    [[nodiscard]] std::optional<Field> find(std::string_view key) const {
        const toml::node* node = table().get(key);
        return node != nullptr ? std::optional(child(key, *node)) : std::nullopt;
    }

    Field operator[](std::string_view key) const {
        const std::optional<Field> field = find(key);
        if (!field) refuse(fmt::format("needs the key '{}'", key));
        return *field;
    }

    [[nodiscard]] std::optional<double> find_number(std::string_view key, Range range) const {
        const std::optional<Field> field = find(key);
        return field ? std::optional(field->number(range)) : std::nullopt;
    }

    [[nodiscard]] bool find_flag(std::string_view key) const {
        const std::optional<Field> field = find(key);
        return field && field->flag();
    }

  private:
    [[nodiscard]] const toml::table& table() const {
        if (!node_.is_table()) refuse("must be a table of keys and values");
        return *node_.as_table();
    }

    [[nodiscard]] Field child(std::string_view key, const toml::node& node) const {
        return {node, key_.empty() ? std::string(key) : fmt::format("{}.{}", key_, key), origin_};
    }

    const toml::node& node_;
    std::string key_;
    std::string_view origin_;
};

TagRule read_tag(std::string_view text, const Field& field, double number = 0) {
    const std::vector<std::string_view> parts = split(text, '=');
    if (parts.size() != 2 || parts[0].empty() || parts[1].empty()) {
        field.refuse(fmt::format("needs a tag such as \"surface=gravel\", not \"{}\"", printable(text)));
    }
    return {std::string(parts[0]), std::string(parts[1]), number};
}

std::vector<TagRule> read_tag_list(const std::optional<Field>& list) {
    std::vector<TagRule> rules;
    if (list) list->each_item([&](const Field& item) { rules.push_back(read_tag(item.text(), item)); });
    return rules;
}

std::vector<TagRule> read_tag_table(const std::optional<Field>& table, Range range) {
    std::vector<TagRule> rules;
    if (!table) return rules;
    table->each_entry([&](const std::string& tag, const Field& field) {
        rules.push_back(read_tag(tag, field, field.number(range)));
    });
    return rules;
}

Gait read_gait(const Field& table) {
    Gait gait;
    table["modes"].each_item([&](const Field& mode) { gait.modes.push_back(mode.text()); });
    std::erase(gait.modes, "access");
    table["roads"].each_entry([&](const std::string& name, const Field& road) {
        road.allow_only({"speed", "limit_share", "unlimited", "cost", "needs_permission", "last_resort"});
        gait.roads[name] = {road["speed"].number(kSpeed),          road.find_number("limit_share", {0.1, 1}),
                            road.find_number("unlimited", kSpeed), road.find_number("cost", kCost).value_or(1),
                            road.find_flag("needs_permission"),    road.find_flag("last_resort")};
    });
    return gait;
}

Travel read_travel(const Field& field) {
    if (field.text() == "driving") return Travel::driving;
    if (field.text() == "cycling") return Travel::cycling;
    if (field.text() == "walking") return Travel::walking;
    field.refuse(R"(must be "driving", "cycling" or "walking")");
}

VehicleSize read_vehicle(const Field& table) {
    table.allow_only({"height", "width", "length", "weight"});
    const auto size = [&](std::string_view key, double most) { return table.find_number(key, {0, most}).value_or(0); };
    return {size("height", kLargestVehicle.height), size("width", kLargestVehicle.width),
            size("length", kLargestVehicle.length), size("weight", kLargestVehicle.weight)};
}

Delays read_delays(const Field& table) {
    table.allow_only({"near_turn", "far_turn", "u_turn", "signals", "stop_sign", "alternating"});
    const auto delay = [&](std::string_view key) { return table.find_number(key, kSeconds).value_or(0); };
    return {delay("near_turn"), delay("far_turn"),  delay("u_turn"),
            delay("signals"),   delay("stop_sign"), delay("alternating")};
}

FerryRules read_ferry(const Field& table) {
    table.allow_only({"speed", "boarding", "permission_needed_by"});
    return {table["speed"].number(kSpeed), table.find_number("boarding", {0, 36'000}).value_or(0),
            read_tag_list(table.find("permission_needed_by"))};
}

void read_barriers(const Field& table, Profile& profile) {
    table.each_entry([&](const std::string& name, const Field& field) {
        if (field.is_text() && field.text() != "closed") field.refuse(R"(must be a delay in seconds or "closed")");
        const double seconds = field.is_text() ? Profile::kClosed : field.number(kSeconds);
        if (name == "other") {
            profile.other_barriers = seconds;
        } else if (name.find('=') != std::string::npos) {
            profile.barrier_tags.push_back(read_tag(name, field, seconds));
        } else {
            profile.barriers[name] = seconds;
        }
    });
}

toml::table parse_toml(std::string_view text, std::string_view origin) {
    // Each dot of a key nests a table, and toml++ recurses through them with no limit of its own.
    constexpr std::ptrdiff_t kMostDots = 5000;
    if (std::ranges::count(text, '.') > kMostDots) {
        throw Error(ErrorCode::bad_profile,
                    fmt::format("{} has over {} dots, too many for a profile; shorten it", origin, kMostDots));
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        const std::vector<std::string_view> lines = split(text, '\n');
        throw Error(
            ErrorCode::bad_profile,
            fmt::format("{}, line {}: '{:.60}' is not valid TOML in UTF-8: {}", origin, line,
                        printable(lines[std::clamp<std::size_t>(line, 1, lines.size()) - 1]), error.description()));
    }
}

}  // namespace

Profile parse_profile(std::string_view toml, std::string_view origin) {
    const toml::table document = parse_toml(toml, origin);
    const Field root(document, "", origin);
    root.allow_only({"travel", "modes", "top_speed", "live_top_speed", "turn_at_stops", "closed_by",
                     "permission_needed_by", "vehicle", "roads", "pushing", "ferry", "speed_caps", "costs", "delays",
                     "barriers"});
    Profile profile;
    profile.travel = read_travel(root["travel"]);
    profile.gait = read_gait(root);
    profile.top_kmh = root["top_speed"].number(kSpeed);
    profile.live_top_kmh = root.find_number("live_top_speed", kSpeed);
    profile.turn_at_stops = root.find_flag("turn_at_stops");
    profile.closed_by = read_tag_list(root.find("closed_by"));
    profile.permission_needed_by = read_tag_list(root.find("permission_needed_by"));
    profile.speed_caps = read_tag_table(root.find("speed_caps"), kSpeed);
    profile.costs = read_tag_table(root.find("costs"), kCost);
    if (const auto table = root.find("vehicle")) profile.vehicle = read_vehicle(*table);
    if (const auto table = root.find("ferry")) profile.ferry = read_ferry(*table);
    if (const auto table = root.find("delays")) profile.delays = read_delays(*table);
    if (const auto table = root.find("pushing")) {
        table->allow_only({"modes", "roads"});
        profile.pushing = read_gait(*table);
    }
    read_barriers(root["barriers"], profile);
    return profile;
}

}  // namespace osmroute
