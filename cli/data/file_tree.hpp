#pragma once

#include <string>
#include <vector>

#include "cli/data/source_file.hpp"

namespace midfea::cli {

struct TreeEntry {
  std::string name;  // from the root, with forward slashes; a folder's ends in one
  SourceFile file;
};

// Everything under a folder, in natural order. Litter is left out, hidden folders are not entered, and no folder is
// visited twice through a link.
std::vector<TreeEntry> list_folder(const fs::path& root);
// Everything in a zip file, in the archive's order, litter included.
std::vector<TreeEntry> list_archive(const SourceFile& file);
// Throws TOO_LARGE beyond the limit.
void check_file_count(const fs::path& root, std::size_t count);

// The pictures at any depth in a folder or a zip file. Any other path stands for itself. Throws if there is none.
std::vector<SourceFile> list_pictures(const fs::path& path);

}  // namespace midfea::cli
