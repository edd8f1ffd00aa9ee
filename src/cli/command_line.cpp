#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <osmroute/map.hpp>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "cli/console.hpp"

namespace osmroute::cli {
namespace {

/// `wanted` is as "a number from 1 to 9".
[[noreturn]] void refuse_number(std::string_view name, std::string_view given, std::string_view wanted,
                                bool takes_decimals) {
    const bool has_decimal_comma = takes_decimals && std::ranges::count(given, ',') == 1 &&
                                   given.find_first_not_of("0123456789,") == std::string_view::npos;
    throw Error(ErrorCode::bad_request,
                fmt::format("{} takes {}, not '{}'{}", name, wanted, given,
                            has_decimal_comma ? "; write decimals with a point, and no comma" : ""));
}

}  // namespace

CommandLine::CommandLine(const std::string& program, const std::string& description, std::string usage)
    : app_(std::make_unique<CLI::App>(description, program)), usage_(std::move(usage)) {
    app_->set_help_flag("-h,--help", "Show this help");
    app_->set_version_flag("--version", fmt::format("{} {}", program, version()), "Show the version");
    app_->allow_extras();
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& value, const std::string& help) {
    app_->add_flag(names, value, help);
}

void CommandLine::option(const std::string& names, const std::string& placeholder, const std::string& help,
                         std::function<void(const std::string&)> read) {
    const auto read_each = [this, names, read = std::move(read)](const CLI::results_t& values) {
        for (const std::string& value : values) {
            // CLI11 takes the next word as the value, even if it is another option.
            if (value.starts_with('-') && app_->get_option_no_throw(value.substr(0, value.find('='))) != nullptr)
                refuse_without_value(split(names, ',').front());
            read(value);
        }
        return true;
    };
    app_->add_option(names, read_each, help)->type_name(placeholder)->take_all();
}

void CommandLine::list(const std::string& names, const std::string& placeholder, const std::string& help,
                       std::function<void(std::string_view)> read) {
    option(names, placeholder, help, [read = std::move(read)](const std::string& items) {
        for (const std::string_view item : split(items, ',')) read(item);
    });
}

bool CommandLine::parse(int argc, const char* const* argv) {
    try {
        app_->parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        std::string help = fmt::format("{}\n\nUsage:\n{}\nOptions:\n", app_->get_description(), usage_);
        for (const CLI::Option* option : app_->get_options()) {
            const std::string form = option->get_name(false, true) + ' ' + option->get_type_name();
            help += fmt::format("  {:<26}{}{}\n", form, form.size() > 25 ? fmt::format("\n{:28}", "") : "",
                                option->get_description());
        }
        print(help);
        return false;
    } catch (const CLI::CallForVersion& version) {
        print(fmt::format("{}\n", version.what()));
        return false;
    } catch (const CLI::ArgumentMismatch& error) {
        // Its message starts with the name of the option that the words ran out at.
        std::string_view message = error.what();
        refuse_without_value(take_part(message, ':'));
    } catch (const CLI::ParseError& error) {
        refuse(error.what());
    }
    bool options_are_over = false;
    for (const std::string& word : app_->remaining()) {
        if (word == "--" && !std::exchange(options_are_over, true)) continue;
        const bool looks_like_option = word.size() > 1 && word[0] == '-' &&
                                       std::string_view("0123456789.,").find(word[1]) == std::string_view::npos;
        if (looks_like_option && !options_are_over) refuse(fmt::format("there is no option {}", word));
        words_.push_back(word);
    }
    return true;
}

bool CommandLine::has(const std::string& name) const { return app_->count(name) > 0; }

void CommandLine::allow_only(std::string_view names, std::string_view command) const {
    const std::vector<std::string_view> allowed = split(names, ' ');
    for (const CLI::Option* option : app_->get_options()) {
        if (option->count() > 0 && std::ranges::find(allowed, option->get_name()) == allowed.end()) {
            refuse(fmt::format("{} has no meaning for {}; leave it out", option->get_name(), command));
        }
    }
}

void CommandLine::refuse(std::string_view problem) const {
    throw Error(ErrorCode::bad_request, fmt::format("{} (see {} --help)", problem, app_->get_name()));
}

void CommandLine::refuse_without_value(std::string_view name) const {
    const CLI::Option* const option = app_->get_option(std::string(name));
    refuse(fmt::format("{0} needs a value after it, as in {0} {1}", option->get_name(), option->get_type_name()));
}

double CommandLine::read_number(std::string_view name, std::string_view given, double least, double most,
                                bool is_whole) {
    const std::optional<double> number = parse_number(given);
    if (!number || *number < least || *number > most || (is_whole && *number != std::floor(*number))) {
        refuse_number(name, given, fmt::format("a {}number from {} to {}", is_whole ? "whole " : "", least, most),
                      !is_whole);
    }
    return *number;
}

double CommandLine::read_size(std::string_view name, std::string_view given, double most, std::string_view unit) {
    const double size = parse_number(given).value_or(0);
    if (size <= 0 || size > most)
        refuse_number(name, given, fmt::format("a number above 0 and at most {} {}", most, unit), true);
    return size;
}

std::size_t CommandLine::read_choice(std::string_view name, std::string_view given,
                                     std::span<const std::string_view> words) {
    const auto found = std::ranges::find(words, lower_case(given));
    if (found == words.end()) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("{} takes one of {}, not '{}'", name, joined(words, ", "), given));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::string CommandLine::joined(std::span<const std::string_view> words, std::string_view separator) {
    return fmt::to_string(fmt::join(words, separator));
}

}  // namespace osmroute::cli
