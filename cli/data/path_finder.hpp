#pragma once

#include <map>
#include <optional>
#include <string>

#include "cli/system/files.hpp"

namespace midfea::cli {

// Finds the files that a table names, though it was written where backslashes, letter case and accents differ.
class PathFinder {
 public:
  explicit PathFinder(const fs::path& table) : folder_(table.parent_path()) {}

  // Relative paths start from the table's folder or, failing that, from the working folder.
  std::optional<fs::path> find(std::string written);

 private:
  std::optional<fs::path> find_from(fs::path folder, const fs::path& written);

  fs::path folder_;
  // Each folder's names by their folded form. The name is empty where two of them share that form.
  std::map<fs::path, std::map<std::string, std::string>> listings_;
};

}  // namespace midfea::cli
