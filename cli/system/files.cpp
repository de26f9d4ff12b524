#include "cli/system/files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <system_error>

#include "cli/system/text.hpp"
#include "core/base/error.hpp"

namespace midfea::cli {

void throw_system_error(const char* verb, const fs::path& path) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(ErrorCode::bad_data, std::string("Cannot ") + verb + " " + path.string() + ": " + reason + ".");
}

void check_file_size(const std::string& name, std::uint64_t size, std::size_t limit) {
  if (size <= limit) return;
  throw Error(ErrorCode::too_large, name + " is too large: the limit for such a file is " + byte_size(limit) + ".");
}

Bytes read_file(const fs::path& path, std::size_t limit) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) throw_system_error("read", path);
  check_file_size(path.string(), status.st_size, limit);

  // A pipe states no size, so the buffer grows until a read falls short.
  Bytes bytes(status.st_size + 1);
  std::size_t size = 0;
  while ((size += std::fread(&bytes[size], 1, bytes.size() - size, file.get())) == bytes.size()) {
    check_file_size(path.string(), size, limit);
    bytes.resize(std::min(2 * size, limit + 1));
  }
  if (std::ferror(file.get()) != 0) throw_system_error("read", path);
  bytes.resize(size);
  return bytes;
}

std::string read_start(const fs::path& path, std::size_t bytes) {
  std::string start(bytes, '\0');
  start.resize(std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return start;
}

std::string extension_of(const fs::path& path) { return folded(path.extension().string()); }

}  // namespace midfea::cli
