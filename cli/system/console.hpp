#pragma once

#include <string>
#include <string_view>

#include "core/base/task.hpp"

// Any thread may call these.
namespace midfea::cli {

// Results, to standard output.
void print(std::string_view text);
// Throws if any result could not be written.
void finish_printing();

// Leaves standard output to a file that the command writes there, and prints results on standard error.
void give_up_standard_output();
// Call it first: the next file to be opened would take the place of a closed stream, and get its text.
void hold_standard_streams();

// One line each, to standard error.
void note(std::string_view message);
void warn(std::string_view message);
void complain(std::string_view message);

// Shown on standard error if that is a terminal, and erased at the end. One exists at a time.
class ProgressBar {
 public:
  // The title, such as "split 2 of 5", stands before each phase.
  explicit ProgressBar(std::string title = {}) : title_(std::move(title)) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::string_view phase, double fraction) const;

 private:
  std::string title_;
};

template <typename T>
T run_with_progress(Task<T> task, std::string title = {}) {
  const ProgressBar bar(std::move(title));
  while (task.step()) bar.show(task.progress().phase, task.progress().fraction);
  return task.finish();
}

}  // namespace midfea::cli
