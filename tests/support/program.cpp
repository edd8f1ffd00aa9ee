#include "support/program.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "support/files.hpp"

namespace osmroute::test {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](const auto& word) { return const_cast<char*>(word.c_str()); });
    return pointers;
}

std::vector<std::string> with_inherited(std::vector<std::string> variables) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        const std::string_view name = variable.substr(0, variable.find('=') + 1);
        const auto sets_it = [&](const std::string& given) { return given.starts_with(name); };
        if (name != "OSM_ROUTE_MAP=" && std::ranges::none_of(variables, sets_it)) variables.emplace_back(variable);
    }
    return variables;
}

bool redirect(int descriptor, const char* path, int flags) {
    return ::dup2(::open(path, flags | O_CLOEXEC, 0600), descriptor) == descriptor;
}

}  // namespace

Outcome run(const std::vector<std::string>& command, const Surroundings& surroundings) {
    const TempFolder scratch;
    const std::filesystem::path program = std::filesystem::path(OSMROUTE_PROGRAM_DIR) / command.front();
    const std::filesystem::path out = scratch.write("out", "");
    const std::filesystem::path err = scratch.write("err", "");
    const std::filesystem::path& output = surroundings.output_file.empty() ? out : surroundings.output_file;
    const std::filesystem::path& folder = surroundings.folder.empty() ? scratch.path() : surroundings.folder;
    const std::vector<std::string> environment = with_inherited(surroundings.environment);
    const std::vector<char*> arguments = pointers_to(command);
    const std::vector<char*> variables = pointers_to(environment);
    const rlimit limit{surroundings.largest_file.value_or(0), surroundings.largest_file.value_or(0)};

    const pid_t child = ::fork();
    if (child == 0) {
        // The test has other threads, so nothing here may allocate.
        if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) && redirect(STDOUT_FILENO, output.c_str(), O_WRONLY) &&
            redirect(STDERR_FILENO, err.c_str(), O_WRONLY) && ::chdir(folder.c_str()) == 0 &&
            (!surroundings.largest_file || ::setrlimit(RLIMIT_FSIZE, &limit) == 0)) {
            ::execve(program.c_str(), arguments.data(), variables.data());
        }
        ::_exit(127);
    }
    int status = 0;
    if (child < 0 || ::waitpid(child, &status, 0) != child) throw std::runtime_error("cannot run " + program.string());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out), read_file(err)};
}

Outcome run_shell(const std::string& line, Surroundings surroundings) {
    surroundings.environment.emplace_back("PATH=" OSMROUTE_PROGRAM_DIR ":/usr/bin:/bin");
    return run({"/bin/sh", "-c", line}, surroundings);
}

std::string output_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

std::string refusal_of(int status, const Outcome& outcome) {
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    return outcome.err;
}

}  // namespace osmroute::test
