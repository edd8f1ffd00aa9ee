#include "cli/map_guard.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <string>
#include <tuple>

#include "base/file_stamp.hpp"
#include "base/text.hpp"
#include "store/map_file.hpp"

namespace osmroute::cli {
namespace {

/// A signal handler may not allocate, so the messages are ready beforehand.
struct GuardedMap {
    File file;
    FileStamp stamp;
    std::string overwritten;
    std::string perhaps_damaged;
};

// Never freed, as a signal may come while the program exits.
std::atomic<const GuardedMap*> guarded = nullptr;
std::string_view program_name;
std::array<struct sigaction, NSIG> earlier_actions;

[[noreturn]] void stop_with(std::string_view message) {
    // Several threads may fault at once, and one speaks for all.
    static std::atomic_flag is_stopping;
    while (is_stopping.test_and_set()) ::pause();
    for (const std::string_view part : {program_name, {": "}, message, {"\n"}}) {
        std::ignore = ::write(STDERR_FILENO, part.data(), part.size());
    }
    ::_exit(2);
}

void on_timer(int /*signal*/, siginfo_t* /*timer*/, void* /*context*/) {
    if (const std::optional<std::string_view> cause = map_overwritten()) stop_with(*cause);
}

void on_fault(int signal, siginfo_t* fault, void* /*context*/) {
    if (signal == SIGBUS && fault->si_code == BUS_ADRERR) {
        stop_with(map_overwritten().value_or(
            "a file was cut short while it was in use, or its disk failed; replace a map with mv, never with cp"));
    }
    if (const std::optional<std::string_view> suspicion = map_suspected()) stop_with(*suspicion);
    // The fault is ours, and takes its usual course. One that was not sent happens again on return.
    ::sigaction(signal, &earlier_actions[signal], nullptr);
    if (fault->si_code <= 0) std::raise(signal);
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
    ::sigaction(signal, &action, &earlier_actions[signal]);
}

}  // namespace

void report_faults_as(std::string_view program) {
    program_name = program;
    // A damaged shortcut can lead to itself, and then the stack is full. A sanitizer has set up its own spare one.
    static std::array<std::byte, 1 << 16> spare;
    stack_t stack{};
    ::sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) != 0) {
        stack.ss_sp = spare.data();
        stack.ss_size = spare.size();
        stack.ss_flags = 0;
        ::sigaltstack(&stack, nullptr);
    }
    for (const int signal : {SIGBUS, SIGSEGV, SIGFPE, SIGABRT}) handle(signal, on_fault);
}

void guard_map(const std::filesystem::path& path) {
    // Opening a pipe would release its writer.
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return;
    File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.descriptor() < 0) return;
    const FileStamp stamp = FileStamp::of(file);
    const std::string name = printable(path.string());
    guarded = new GuardedMap{
        std::move(file), stamp,
        fmt::format("{} was overwritten while it was in use; run this again, and replace a map with mv, never with cp",
                    name),
        fmt::format("failed while reading {}, which may be damaged; check it with osm-prep verify, and if it is sound, "
                    "report this as a bug",
                    name)};
    // A search through rubbish may never end, so look after each second of work.
    handle(SIGVTALRM, on_timer);
    const itimerval each_second{{1, 0}, {1, 0}};
    ::setitimer(ITIMER_VIRTUAL, &each_second, nullptr);
}

std::optional<std::string_view> map_overwritten() {
    const GuardedMap* const map = guarded;
    if (map == nullptr || FileStamp::of(map->file) == map->stamp) return std::nullopt;
    return map->overwritten;
}

std::optional<std::string_view> map_suspected() {
    if (const std::optional<std::string_view> cause = map_overwritten()) return cause;
    const GuardedMap* const map = guarded;
    if (map == nullptr || static_cast<std::size_t>(map->stamp.size) <= MapFile::kAlwaysVerifiedBytes)
        return std::nullopt;
    return map->perhaps_damaged;
}

}  // namespace osmroute::cli
