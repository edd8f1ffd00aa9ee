#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "cli/console.hpp"
#include "cli/programs.hpp"
#include "cli/route_arguments.hpp"

namespace osmroute::cli {
namespace {

struct Command {
    std::string_view name;
    void (*run)(const RouteArguments&);
};

constexpr auto kCommands = std::to_array<Command>({{"route", route_command},
                                                   {"nearest", nearest_command},
                                                   {"explain", explain_command},
                                                   {"batch", batch_command},
                                                   {"match", match_command},
                                                   {"table", table_command},
                                                   {"trip", trip_command},
                                                   {"isochrone", isochrone_command}});

bool is_word(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char c) { return std::isalpha(c) != 0; });
}

}  // namespace

int osm_route(int argc, const char* const* argv) {
    return run_program("osm-route", [&] {
        RouteArguments arguments;
        if (!arguments.line.parse(argc, argv)) return;
        const std::vector<std::string>& words = arguments.line.words();
        const bool names_command = !words.empty() && is_word(words.front());
        arguments.command = names_command ? words.front() : "route";
        arguments.operands.assign(words.begin() + (names_command ? 1 : 0), words.end());
        const auto* command = std::ranges::find(kCommands, arguments.command, &Command::name);
        if (command == kCommands.end()) {
            arguments.line.refuse(
                fmt::format("'{}' is neither a command nor a point; points are LAT,LON", arguments.command));
        }
        command->run(arguments);
    });
}

}  // namespace osmroute::cli
