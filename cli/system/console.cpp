#include "cli/system/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <mutex>

#include "cli/system/files.hpp"
#include "cli/system/text.hpp"

namespace midfea::cli {
namespace {

using Clock = std::chrono::steady_clock;

const bool output_is_terminal = isatty(STDOUT_FILENO) != 0;
const bool errors_are_terminal = isatty(STDERR_FILENO) != 0;
std::mutex console_mutex;
bool results_are_messages = false;
bool bar_visible = false;
Clock::time_point last_drawn;

void erase_bar() {
  if (std::exchange(bar_visible, false)) std::cerr << "\r\033[K";
}

void say(const char* prefix, std::string_view message) {
  const std::lock_guard lock(console_mutex);
  erase_bar();
  std::cerr << prefix + printable(message) + '\n';
}

}  // namespace

void print(std::string_view text) {
  const std::lock_guard lock(console_mutex);
  if (output_is_terminal || results_are_messages) erase_bar();
  (results_are_messages ? std::cerr : std::cout) << text;
}

void give_up_standard_output() {
  const std::lock_guard lock(console_mutex);
  results_are_messages = true;
}

// For reading only, so that results which go nowhere are still a failure.
void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

void finish_printing() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw_system_error("write", "the results");
}

void note(std::string_view message) { say("", message); }
void warn(std::string_view message) { say("warning: ", message); }
void complain(std::string_view message) { say("error: ", message); }

ProgressBar::~ProgressBar() {
  const std::lock_guard lock(console_mutex);
  erase_bar();
}

void ProgressBar::show(std::string_view phase, double fraction) const {
  if (!errors_are_terminal) return;
  const std::lock_guard lock(console_mutex);
  if (Clock::now() - last_drawn < std::chrono::milliseconds(80)) return;
  last_drawn = Clock::now();
  erase_bar();
  namespace option = indicators::option;
  const std::string text = (title_.empty() ? "" : title_ + ": ") + std::string(phase);
  indicators::ProgressBar bar(option::BarWidth{24}, option::ShowPercentage{true}, option::PostfixText{text},
                              option::Stream{std::cerr});
  // At 100 the library would end the line, and the next phase could not draw over it.
  bar.set_progress(static_cast<std::size_t>(std::clamp(100 * fraction, 0.0, 99.0)));
  bar_visible = true;
}

}  // namespace midfea::cli
