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

// How to know a file that an output may replace: by either of these.
struct OutputKind {
  const char* noun;
  std::string_view extension;  // one that nothing else has
  std::string_view mark;       // bytes near its start
};

namespace outputs {
inline constexpr OutputKind model{"midfea model", ".midfea", "\x89MIDFEA\n"};
inline constexpr OutputKind matrix{"feature matrix", ".npy"};
inline constexpr OutputKind table{"table", ".csv"};
inline constexpr OutputKind png{"PNG", {}, "\x89PNG"};
inline constexpr OutputKind jpeg{"JPEG", {}, "\xff\xd8\xff"};
inline constexpr OutputKind svg{"plot", {}, "<svg"};
inline constexpr OutputKind page{
    "page that midfea wrote", {}, "default-src 'none'; img-src data:; style-src 'unsafe-inline'"};
inline constexpr OutputKind checkpoint{"checkpoint", {}, "midfea checkpoint\n"};
}  // namespace outputs

// Whether the path holds a file that is not empty, and not of this kind.
bool holds_another_kind(const fs::path& path, const OutputKind& kind);
// Whether the path leads where this descriptor does, as /dev/stdout does. A terminal or /dev/null loses nothing by
// that.
bool is_stream(const fs::path& path, int descriptor);

// Throws now, before the long work, if `path` cannot be written, is one of the command's own inputs, or holds a file of
// another kind. If it is standard output, nothing else goes there.
void check_output(const fs::path& path, const OutputKind& kind, const std::vector<fs::path>& inputs = {});

// Makes Ctrl-C and its like remove unfinished files, and turns a file size limit into an ordinary error.
void clean_up_on_signals();

}  // namespace midfea::cli
