#pragma once

#include <optional>

#include "cli/data/dataset.hpp"
#include "cli/data/file_tree.hpp"

namespace midfea::cli {

// A midfea project: class folders beside a midfea.json. Gives nothing if there is no such file.
std::optional<Dataset> read_project(const fs::path& root, const std::vector<TreeEntry>& entries);

}  // namespace midfea::cli
