#pragma once

#include <span>
#include <string_view>

/// Each target gives any bytes to a parser, and throws if the parser breaks a promise. Its seeds are in `seeds/NAME`.
namespace osmroute::fuzz {

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
};

std::span<const Target> targets();

// These take one text on each line.
void fuzz_text(std::string_view input);
void fuzz_coordinate(std::string_view input);
void fuzz_polyline(std::string_view input);
void fuzz_time(std::string_view input);
void fuzz_tag_value(std::string_view input);
void fuzz_condition(std::string_view input);

/// A `key=value` on each line.
void fuzz_tags(std::string_view input);

// These take a file.
void fuzz_profile(std::string_view input);
void fuzz_csv(std::string_view input);
void fuzz_points(std::string_view input);
void fuzz_speeds(std::string_view input);
void fuzz_trace(std::string_view input);
void fuzz_area(std::string_view input);
void fuzz_osm_xml(std::string_view input);

/// What a client sends on one connection.
void fuzz_http(std::string_view input);

/// A URL from its path on. Any further lines are the body of a POST.
void fuzz_url(std::string_view input);

/// Changes to a good map, one on each line: `PART OFFSET BYTE`, where the part is `header`, a section's name, or that
/// name after `@` for its entry in the table. `cut COUNT` removes bytes from before the table.
void fuzz_map(std::string_view input);

}  // namespace osmroute::fuzz
