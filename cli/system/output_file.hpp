#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/system/files.hpp"

namespace midfea::cli {

// Written beside its destination and renamed over it when complete, so that an interruption, a kill or a full disk
// leaves whatever was there before.
class OutputFile {
 public:
  explicit OutputFile(const fs::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  // Replaces the first bytes, for a header whose content is known last. No write may follow.
  void rewrite_start(std::string_view bytes);
  // Makes sure that the disk has taken everything. Files that belong together all do this before any is committed.
  void flush();
  void commit();

 private:
  fs::path path_;
  fs::path destination_;   // with links followed
  std::string temporary_;  // empty for a device or a pipe, which is written in place
  std::FILE* file_ = nullptr;
};

void write_file(const fs::path& path, std::string_view bytes);
inline void write_file(const fs::path& path, std::span<const std::uint8_t> bytes) { write_file(path, as_text(bytes)); }

// Throws now, before the long work, if `path` cannot be written or is one of the command's own inputs.
void check_output(const fs::path& path, const std::vector<fs::path>& inputs = {});

// Makes Ctrl-C and its like remove unfinished files, and turns a file size limit into an ordinary error.
void clean_up_on_signals();

}  // namespace midfea::cli
