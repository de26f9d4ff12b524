#include "cli/system/output_file.hpp"

#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include "cli/system/console.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {
namespace {

// A signal handler may take no lock, hence a fixed table. A file that finds it full is only left behind as litter.
std::array<std::atomic<const char*>, 64> unfinished{};

void exchange_unfinished(const char* from, const char* to) {
  for (auto& slot : unfinished) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

extern "C" void remove_unfinished(int signal) {
  for (const auto& slot : unfinished) {
    if (const char* path = slot) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = std::fopen(path.c_str(), "wb");
  } else if (!exists || access(path.c_str(), W_OK) == 0) {
    destination_ = exists ? fs::canonical(path) : path;
    temporary_ = destination_.parent_path() / ".midfea-XXXXXX";
    const int descriptor = g_mkstemp_full(temporary_.data(), O_WRONLY, 0666);
    if (descriptor < 0) throw_system_error("write", path);
    exchange_unfinished(nullptr, temporary_.c_str());
    if (exists) fchmod(descriptor, old.st_mode & 0777);
    file_ = fdopen(descriptor, "wb");
  }
  if (file_ == nullptr) throw_system_error("write", path);
}

OutputFile::~OutputFile() {
  std::fclose(file_);
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  exchange_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) throw_system_error("write", path_);
}

void OutputFile::rewrite_start(std::string_view bytes) {
  if (std::fseek(file_, 0, SEEK_SET) != 0) throw_system_error("write", path_);
  write(bytes);
}

void OutputFile::flush() {
  if (std::fflush(file_) != 0 || (!temporary_.empty() && fsync(fileno(file_)) != 0)) throw_system_error("write", path_);
}

void OutputFile::commit() {
  flush();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), destination_.c_str()) != 0) {
    throw_system_error("write", path_);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

bool holds_another_kind(const fs::path& path, const OutputKind& kind) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable) || fs::is_empty(path, unreadable)) return false;
  if (!kind.extension.empty() && extension_of(fs::canonical(path, unreadable)) == kind.extension) return false;
  return kind.mark.empty() || read_start(path, 512).find(kind.mark) == std::string::npos;
}

bool is_stream(const fs::path& path, int descriptor) {
  struct stat file{};
  struct stat stream{};
  return stat(path.c_str(), &file) == 0 && fstat(descriptor, &stream) == 0 && !S_ISCHR(file.st_mode) &&
         file.st_dev == stream.st_dev && file.st_ino == stream.st_ino;
}

void check_output(const fs::path& path, const OutputKind& kind, const std::vector<fs::path>& inputs) {
  if (!path.has_filename()) throw Error(ErrorCode::bad_data, "The output \"" + path.string() + "\" needs a file name.");
  const auto refuse = [&](const std::string& reason) {
    throw Error(ErrorCode::bad_data, path.string() + " " + reason + ". Choose another output name.");
  };
  std::error_code missing;
  const auto is_it = [&](const fs::path& input) { return fs::equivalent(path, input, missing); };
  if (fs::exists(path, missing) && std::ranges::any_of(inputs, is_it)) refuse("is an input of this command");
  if (holds_another_kind(path, kind)) refuse(std::string("exists, and is not a ") + kind.noun);
  if (is_stream(path, STDERR_FILENO)) refuse("also gets this command's messages");
  if (is_stream(path, STDOUT_FILENO)) give_up_standard_output();
  // Opening a pipe for a trial would end its reader's input.
  if (!fs::is_fifo(path)) const OutputFile trial(path);
}

void clean_up_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, remove_unfinished) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace midfea::cli
