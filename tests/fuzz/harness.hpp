#pragma once

#include <osmroute/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "base/text.hpp"

namespace osmroute::fuzz {

/// Throws `std::logic_error`, which fails a test and stops a fuzzer.
void require(bool holds, std::string_view promise);

/// False if `work` throws an `Error`, which must have that code. Any other exception is a finding.
bool accepts(ErrorCode refusal, const auto& work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        require(error.code() == refusal, std::string("a refusal has the right code: ") + error.what());
        return false;
    }
}

/// Each line has memory of its own, so that ASan sees a read past its end.
void for_each_line(std::string_view input, const auto& visit) {
    while (!input.empty()) {
        const std::string_view line = take_part(input, '\n');
        const std::vector<char> copy(line.begin(), line.end());
        visit(std::string_view(copy.data(), copy.size()));
    }
}

/// For the parsers that take a path. It never touches a disk.
class MemoryFile {
  public:
    explicit MemoryFile(std::string_view content);

    [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_.descriptor()); }

  private:
    File file_;
};

/// The bytes of a map of `town.osm`, for the profiles with these names or paths.
std::string town_map(std::vector<std::string> profiles);

/// A file of this folder.
std::filesystem::path own_file(std::string_view name);

}  // namespace osmroute::fuzz
