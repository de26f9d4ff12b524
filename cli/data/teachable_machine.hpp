#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/data/dataset.hpp"
#include "cli/data/file_tree.hpp"

namespace midfea::cli {

// Whether a name has the form CLASS-!-N.jpg.
bool is_teachable_machine_sample(std::string_view name);

// Gives nothing for other data. Throws for an exported model, and for a project of sounds or poses.
std::optional<Dataset> read_teachable_machine_project(const fs::path& root, const std::vector<TreeEntry>& entries);

// CLASS, for a file named CLASS-samples.zip or, downloaded again, CLASS-samples (1).zip.
std::optional<std::string> sample_archive_class(const fs::path& path);
// Replaces each such archive at the top of a folder by a class folder.
void open_sample_archives(std::vector<TreeEntry>& entries);

}  // namespace midfea::cli
