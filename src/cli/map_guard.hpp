#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

/// A map is used in place, so a program can read rubbish if the file is overwritten under it, or is damaged and too
/// large to be checked. These turn what follows into a message. They handle signals, which the library must not.
namespace osmroute::cli {

/// From now on, a crash that a file can explain ends the program with a message and status 2.
void report_faults_as(std::string_view program);

/// Names the one map that the program uses. Call it before the map is opened.
void guard_map(const std::filesystem::path& path);

/// A message if that map has been written to since. If there is none, no result so far has been affected.
std::optional<std::string_view> map_overwritten();

/// A message if that map may be to blame for a failure that nothing foresaw.
std::optional<std::string_view> map_suspected();

}  // namespace osmroute::cli
