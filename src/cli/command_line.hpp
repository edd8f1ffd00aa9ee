#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/words.hpp"

namespace CLI {
class App;
}

namespace osmroute::cli {

/// A program's options, which may stand anywhere among its other words. This is the one user of CLI11, whose header
/// is slow to compile.
class CommandLine {
  public:
    /// `usage` lists the program's forms, a line each.
    CommandLine(const std::string& program, const std::string& description, std::string usage);
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;
    ~CommandLine();

    void flag(const std::string& names, bool& value, const std::string& help);

    /// `read` is called with each value that is given.
    void option(const std::string& names, const std::string& placeholder, const std::string& help,
                std::function<void(const std::string&)> read);

    /// `read` is called with each item of a list with commas.
    void list(const std::string& names, const std::string& placeholder, const std::string& help,
              std::function<void(std::string_view)> read);

    void text(const std::string& names, const std::string& placeholder, std::string& value, const std::string& help) {
        option(names, placeholder, help, [&value](const std::string& given) { value = given; });
    }

    template <class Number>
    void number(const std::string& name, const std::string& placeholder, Number& value, double least, double most,
                const std::string& help) {
        option(name, placeholder, help, [=, &value](const std::string& given) {
            value = static_cast<Number>(read_number(name, given, least, most, std::integral<Number>));
        });
    }

    template <class Enum>
    void choice(const std::string& name, Enum& value, const std::string& help) {
        option(name, joined(Words<Enum>::kAll, "|"), help, [=, &value](const std::string& given) {
            value = static_cast<Enum>(read_choice(name, given, Words<Enum>::kAll));
        });
    }

    /// False if the user asked for help or the version, which is then printed. Throws `Error` for bad usage.
    bool parse(int argc, const char* const* argv);

    /// Those that are not options.
    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }
    [[nodiscard]] bool has(const std::string& name) const;

    /// Throws if an option was given that is not in `names`, a list with spaces, and so would be ignored.
    void allow_only(std::string_view names, std::string_view command) const;

    [[noreturn]] void refuse(std::string_view problem) const;

    static double read_number(std::string_view name, std::string_view given, double least, double most, bool is_whole);
    /// For a number that must be above 0.
    static double read_size(std::string_view name, std::string_view given, double most, std::string_view unit);
    static std::size_t read_choice(std::string_view name, std::string_view given,
                                   std::span<const std::string_view> words);

  private:
    [[noreturn]] void refuse_without_value(std::string_view name) const;

    static std::string joined(std::span<const std::string_view> words, std::string_view separator);

    std::unique_ptr<CLI::App> app_;
    std::string usage_;
    std::vector<std::string> words_;
};

}  // namespace osmroute::cli
