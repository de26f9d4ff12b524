#pragma once

#include <string>
#include <vector>

#include "cli/data/source_file.hpp"

namespace midfea::cli {

struct TreeEntry {
  std::string name;  // from the root, with forward slashes; a folder's ends in one
  SourceFile file;

  std::string top() const { return name.substr(0, name.find('/')); }
};

// Everything under a folder, in natural order. Litter is left out, and no folder is visited twice through a link.
std::vector<TreeEntry> list_folder(const fs::path& root);
// Everything in a zip file, in the archive's order, litter included.
std::vector<TreeEntry> list_archive(const fs::path& path);
void sort_naturally(std::vector<TreeEntry>& entries);

// Whether any part of a name is hidden, or is something that a file manager leaves behind.
bool is_litter(std::string_view name);

// The pictures at any depth in a folder or a zip file. Any other path stands for itself. Throws if there is none.
std::vector<SourceFile> list_pictures(const fs::path& path);

}  // namespace midfea::cli
