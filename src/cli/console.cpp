#include "cli/console.hpp"

#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>

#include "base/file.hpp"
#include "base/text.hpp"
#include "cli/map_guard.hpp"

namespace osmroute::cli {
namespace {

void check_map() {
    if (const std::optional<std::string_view> cause = map_overwritten())
        throw Error(ErrorCode::bad_map, std::string(*cause));
}

/// Some file systems report a full disk only when the file is closed.
void close_output() {
    const bool has_failed = std::ferror(stdout) != 0;
    // EBADF alone means that the program was started with no output, and had none to write.
    if ((std::fclose(stdout) != 0 && errno != EBADF) || has_failed) throw_system_error("write to", "standard output");
}

}  // namespace

int run_program(std::string_view program, const std::function<void()>& work) {
    // A limit on file size is then a failed write with a message, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    report_faults_as(program);
    const auto fail = [&](std::string_view message, int status) {
        // A map that was overwritten can cause any failure.
        const std::optional<std::string_view> cause = map_overwritten();
        tell(fmt::format("{}: {}\n", program, printable(cause.value_or(message))));
        return cause ? 2 : status;
    };
    try {
        work();
        check_map();
        close_output();
        return 0;
    } catch (const Error& error) {
        return fail(error.what(), error.code() == ErrorCode::no_route || error.code() == ErrorCode::no_road ? 1 : 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; use a smaller input, or a machine with more", 2);
    } catch (const std::exception& error) {
        const std::optional<std::string_view> suspicion = map_suspected();
        return fail(suspicion ? fmt::format("{}: {}", error.what(), *suspicion) : error.what(), 2);
    }
}

void print(std::string_view text) {
    check_map();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw_system_error("write to", "standard output");
    }
}

void tell(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string shell_word(std::string_view text) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=_";
    if (text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
    std::string quoted = "'";
    for (const char c : printable(text)) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + "'";
}

StatusLine::StatusLine(bool is_wanted) : is_shown_(is_wanted && ::isatty(STDERR_FILENO) != 0) {}

StatusLine::~StatusLine() {
    if (is_shown_ && !stage_.empty()) tell("\r\x1b[K");
}

void StatusLine::show(std::string_view stage, double done, std::string_view detail) {
    if (!is_shown_) return;
    const auto now = std::chrono::steady_clock::now();
    if (stage == stage_ && now - last_shown_ < std::chrono::milliseconds(100)) return;
    stage_ = stage;
    last_shown_ = now;
    tell(fmt::format("\r\x1b[K{}{} {}", printable(stage), done > 0 ? fmt::format(": {:.0f}%", 100 * done) : "...",
                     detail));
}

}  // namespace osmroute::cli
