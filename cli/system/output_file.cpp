#include "cli/system/output_file.hpp"

#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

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

void check_output(const fs::path& path, const std::vector<fs::path>& inputs) {
  if (!path.has_filename()) throw Error(ErrorCode::bad_data, "The output \"" + path.string() + "\" needs a file name.");
  for (const auto& input : inputs) {
    std::error_code missing;
    if (fs::equivalent(path, input, missing)) {
      throw Error(ErrorCode::bad_data, path.string() + " is an input of this command. Choose another output name.");
    }
  }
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
