#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace osmroute::cli {

/// Runs a program's work and turns what it throws into one message and an exit status: 1 for no route or no road,
/// 2 for anything else.
int run_program(std::string_view program, const std::function<void()>& work);

/// Writes a result to standard output. Throws if that fails, or if the map that gave it has been overwritten.
void print(std::string_view text);

/// Writes to standard error.
void tell(std::string_view text);

/// Text that a POSIX shell reads as one word.
std::string shell_word(std::string_view text);

/// One line on standard error that is rewritten in place, and only if that is a terminal.
class StatusLine {
  public:
    explicit StatusLine(bool is_wanted);
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine();

    /// `done` is from 0 to 1; 0 shows no percentage.
    void show(std::string_view stage, double done, std::string_view detail = {});

  private:
    bool is_shown_;
    std::string stage_;
    std::chrono::steady_clock::time_point last_shown_;
};

}  // namespace osmroute::cli
