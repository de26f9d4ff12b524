#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace midfea::cli {

namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Throws the system's reason for the call that has just failed, as in "Cannot read PATH: Permission denied."
[[noreturn]] void throw_system_error(const char* verb, const fs::path& path);

// Throws TOO_LARGE if a file of `size` bytes passes `limit`.
void check_file_size(const std::string& name, std::uint64_t size, std::size_t limit);
Bytes read_file(const fs::path& path, std::size_t limit);
// Up to so many bytes from the start of a file.
std::string read_start(const fs::path& path, std::size_t bytes);

// In lower case, with its dot.
std::string extension_of(const fs::path& path);

}  // namespace midfea::cli
