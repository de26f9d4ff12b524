#pragma once

#include <fstream>
#include <span>

#include "cli/data/dataset.hpp"

// The readers of data sets take paths, so their fuzzers write into the working folder.
inline void put(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << midfea::cli::as_text(bytes);
}
