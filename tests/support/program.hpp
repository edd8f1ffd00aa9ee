#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace osmroute::test {

struct Surroundings {
    /// The working folder. Empty gives a fresh one.
    std::filesystem::path folder{};
    /// As NAME=value. They add to the test's own, of which the program never sees OSM_ROUTE_MAP.
    std::vector<std::string> environment{};
    /// Takes standard output in place of `Outcome::out`.
    std::filesystem::path output_file{};
    /// Writing more bytes than this to any file fails, as on a full disk.
    std::optional<std::size_t> largest_file{};
};

struct Outcome {
    int status = 0;  ///< 128 plus the signal, if one ended the program.
    std::string out;
    std::string err;
};

/// Runs a built program, as in `run({"osm-prep", "info", "city.roads"})`, with empty standard input.
Outcome run(const std::vector<std::string>& command, const Surroundings& surroundings = {});

/// The same for a line of shell, with the built programs on its PATH.
Outcome run_shell(const std::string& line, Surroundings surroundings = {});

/// Standard output. Fails the test unless the status is 0.
std::string output_of(const Outcome& outcome);

/// The error message. Fails the test unless that is the status, the message is one line and there is no other output.
std::string refusal_of(int status, const Outcome& outcome);

}  // namespace osmroute::test
