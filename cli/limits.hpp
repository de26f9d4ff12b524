#pragma once

#include <cstddef>

// What the command refuses to read, beyond the core's own limits. docs/cli.md lists them for users.
namespace midfea::limits {

inline constexpr std::size_t picture_file_bytes = std::size_t{1} << 29;
inline constexpr std::size_t table_bytes = std::size_t{1} << 27;  // a CSV file or a project's manifest
inline constexpr std::size_t table_cells = std::size_t{1} << 23;
inline constexpr std::size_t table_columns = std::size_t{1} << 16;
inline constexpr std::size_t files = 1'000'000;  // in one folder tree or archive
// An archive may unpack to this many bytes, or to this many times its own size, whichever is more.
inline constexpr std::size_t unpacked_bytes = std::size_t{1} << 30;
inline constexpr std::size_t unpacked_ratio = 100;

}  // namespace midfea::limits
