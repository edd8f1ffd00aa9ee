#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "fuzz/targets.hpp"

// One program holds every target, and `--target=NAME` chooses. libFuzzer leaves options with two dashes alone.
namespace {

const osmroute::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const osmroute::fuzz::Target& target : osmroute::fuzz::targets()) {
        if (std::count(*arguments, *arguments + *count, "--target=" + std::string(target.name)) > 0) chosen = &target;
    }
    if (chosen != nullptr) return 0;
    std::fputs("Choose a target with --target=NAME, where NAME is a folder of tests/fuzz/seeds\n", stderr);
    std::exit(2);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
